#include "interpreter/evaluator/declarations.h"

#include <fmt/format.h>

#include "interpreter/blocks/statements.h"
#include "interpreter/evaluator/calls.h"
#include "interpreter/evaluator/collections.h"
#include "interpreter/evaluator/expansion.h"
#include "interpreter/evaluator/expressions.h"
#include "interpreter/evaluator/references.h"
#include "interpreter/evaluator/strings.h"

namespace sdl {
namespace {

Entity read_block(Evaluator& ev, Keyword keyword) {
  const int outer_hold = ev.held_block_depth;
  if (keyword == Keyword::texture) ev.held_block_depth = ev.builder.block_depth;
  std::optional<Entity> entity = read_entity(ev.reader);
  ev.held_block_depth = outer_hold;
  if (!entity) fail_expected_operand(ev, "a value");
  return std::move(*entity);
}

/// Starts after `deprecated`. The message is empty if none is written.
Deprecation read_deprecation(Evaluator& ev) {
  Deprecation deprecation;
  deprecation.warns_once = ev.keyword(ev.peek_written()) == Keyword::once;
  if (deprecation.warns_once) ev.advance();
  if (ev.peek_written().kind == TokenKind::String) deprecation.message = read_string(ev);
  return deprecation;
}

/// Passes the `;` that may follow a block, string or array, even one that comes from a macro which has more
/// to run.
void accept_semicolon(Evaluator& ev, std::size_t call_depth) {
  if (ev.peek_held().kind == TokenKind::Semicolon) {
    ev.advance();
  } else if (ev.stream.calls().size() > call_depth) {
    ev.stream.skip_semicolon_after_call(call_depth);
  }
}

[[noreturn]] void fail_to_select(Evaluator& ev, Location at, const Reference& reference) {
  const Variable* const variable = reference.variable.get();
  if (variable != nullptr && variable->find() == nullptr) ev.fail(at, ev.complaint_about_missing(*variable));
  const char* const wanted = ev.stream.current().kind == TokenKind::Dot ? "a dictionary" : "an array";
  ev.fail(at, reference.is_member
                  ? fmt::format("this member of '{}' is not {}", ev.name(reference.name), wanted)
                  : fmt::format("'{}' is not {}", ev.name(reference.name), wanted));
}

/// Before version 3.8, `#local` leaves the element of an outer array as it is.
bool is_out_of_local_reach(Evaluator& ev, const Reference& member) {
  if (ev.version() >= 3.8 || member.has_level() ||
      ev.scopes.find_at(member.name, ev.scopes.level()) != nullptr)
    return false;
  const std::vector<Selector>& path = member.variable->path;
  const auto* const array = std::get_if<SharedArray>(member.variable->find_holder());
  return array != nullptr && !(*array)->grows() && std::ranges::all_of(path, [](const Selector& selector) {
           return std::holds_alternative<std::uint32_t>(selector);
         });
}

/// One place on the left of a declaration's `=`.
struct Place {
  std::optional<Target> target;  ///< A tuple's place may be empty.
  bool is_optional = false;
  std::optional<Deprecation> deprecation;
};

Place read_place(Evaluator& ev, bool is_local) {
  Place place;
  for (const Token* word = &ev.peek_written(); word->kind == TokenKind::Word; word = &ev.peek_written()) {
    if (word->symbol == symbol_of(Keyword::deprecated)) {
      ev.advance();
      place.deprecation = read_deprecation(ev);
    } else if (word->symbol == symbol_of(Keyword::optional) &&
               ev.stream.following().kind == TokenKind::Word) {
      ev.advance();
      place.is_optional = true;
    } else {
      break;
    }
  }
  place.target = read_target(ev, is_local);
  return place;
}

void fill(Evaluator& ev, Place& place, Value&& value) {
  if (!place.target) return;
  assign(ev, *place.target, std::move(value));
  Variable* const variable = place.target->variable.get();
  variable->is_deprecated = place.deprecation.has_value();
  if (!place.deprecation) return;
  if (place.deprecation->message.empty())
    place.deprecation->message = fmt::format("'{}' is deprecated", ev.name(place.target->name));
  ev.deprecations[variable] = std::move(*place.deprecation);
}

/// Starts at the opening bracket, and passes the `=`.
std::vector<Place> read_places(Evaluator& ev, TokenKind closer, bool is_local) {
  ev.advance();
  std::vector<Place> places;
  do {
    const bool is_empty = ev.peek_written().kind != TokenKind::Word;
    places.push_back(is_empty ? Place{.is_optional = true} : read_place(ev, is_local));
  } while (ev.accept(TokenKind::Comma));
  if (closer != TokenKind::Greater || !ev.accept(TokenKind::GreaterEqual)) {
    ev.expect(closer);
    ev.expect(TokenKind::Equal);
  }
  return places;
}

/// `(A, B) = (1, "two")`. Each value is assigned before the next is read.
void declare_from_list(Evaluator& ev, std::vector<Place> places) {
  ev.expect(TokenKind::LeftParen);
  for (Place& place : places) {
    if (!place.is_optional || !accept_absent_value(ev)) {
      Value value;
      read_value(ev, value);
      fill(ev, place, std::move(value));
    }
    ev.accept(TokenKind::Comma);
  }
  if (!ev.accept(TokenKind::RightParen))
    ev.fail_expected(fmt::format("')' after a value for each of the {} places", places.size()));
}

template <class Wanted>
Wanted read_value_as(Evaluator& ev, std::string_view wanted) {
  const Location at = ev.reader.location();
  Value value;
  read_value(ev, value);
  if (!std::holds_alternative<Wanted>(value))
    ev.fail(at, fmt::format("expected {}, found {}", wanted, describe(value)));
  return std::get<Wanted>(std::move(value));
}

/// `<A, B> = VECTOR`
void declare_from_vector(Evaluator& ev, std::vector<Place> places) {
  if (places.size() > color_size) ev.fail(ev.stream.last_location(), "a vector has at most five terms");
  const auto vector = read_value_as<Numbers>(ev, "a vector");
  for (std::size_t term = 0; term < places.size(); ++term)
    fill(ev, places[term], numbers_of(vector.terms[vector.size == 1 ? 0 : term]));
}

/// `{A, B} = ARRAY`
void declare_from_array(Evaluator& ev, std::vector<Place> places) {
  const auto array = read_value_as<SharedArray>(ev, "an array");
  for (std::uint32_t element = 0; element < places.size(); ++element) {
    if (const Value* const value = array->find(element)) {
      fill(ev, places[element], Value(*value));
    } else if (!places[element].is_optional) {
      ev.fail(ev.stream.last_location(), fmt::format("this array has no element {} to give to '{}'", element,
                                                     ev.name(places[element].target->name)));
    }
  }
}

/// Returns whether a `;` must follow.
bool declare_one(Evaluator& ev, Place place) {
  ev.expect(TokenKind::Equal);
  if (place.is_optional && accept_absent_value(ev)) return false;
  Value value;
  read_value(ev, value);
  const bool is_numeric = std::holds_alternative<Numbers>(value);
  const bool is_array = std::holds_alternative<SharedArray>(value);
  fill(ev, place, std::move(value));
  // POV-Ray lets a comma follow an array's initializer.
  if (is_array && ev.stream.current().kind == TokenKind::Comma) ev.advance();
  return is_numeric;
}

void declare(Evaluator& ev, bool is_local) {
  const TokenKind first = ev.peek_written().kind;
  const std::size_t call_depth = ev.stream.calls().size();
  bool needs_semicolon = first == TokenKind::Less;
  switch (first) {
    case TokenKind::LeftParen: declare_from_list(ev, read_places(ev, TokenKind::RightParen, is_local)); break;
    case TokenKind::Less: declare_from_vector(ev, read_places(ev, TokenKind::Greater, is_local)); break;
    case TokenKind::LeftBrace:
      declare_from_array(ev, read_places(ev, TokenKind::RightBrace, is_local));
      break;
    default: needs_semicolon = declare_one(ev, read_place(ev, is_local));
  }
  if (needs_semicolon) {
    expect_semicolon(ev);
  } else {
    accept_semicolon(ev, call_depth);
  }
}

}  // namespace

void read_value(Evaluator& ev, Value& value) {
  const ObservedPassage passage(ev, ExpansionObserver::Passage::Value);
  const Token& token = ev.peek();
  if (starts_numbers(ev, token)) {
    Numbers numbers = read_held_numbers(ev);
    if (numbers.is_color) {
      // Declared colours have single precision in POV-Ray, which shows when they are compared or printed.
      for (double& term : numbers.terms) term = static_cast<float>(term);
    }
    value = numbers;
  } else if (const Value* const named = ev.named_by(token)) {
    if (std::holds_alternative<Macro>(*named)) ev.fail_expected("a value");
    value = *named;
    ev.advance();
  } else if (starts_string(ev, token)) {
    value = read_shared_string(ev);
  } else if (ev.keyword(token) == Keyword::array) {
    ev.advance();
    value = read_array(ev);
  } else if (ev.keyword(token) == Keyword::dictionary) {
    ev.advance();
    value = read_dictionary(ev);
  } else {
    value = read_block(ev, ev.keyword(token));
  }
}

Target read_target(Evaluator& ev, bool is_local) {
  const bool is_plain =
      ev.peek_written().kind == TokenKind::Word && !starts_selector(ev.stream.following().kind);
  const Location at = ev.stream.location();
  Target target{.level = is_local ? ev.scopes.level() : Scopes::global_level};
  if (is_plain) {
    target.name = read_name(ev);
    target.variable =
        VariableRef(is_local ? ev.scopes.find_at(target.name, target.level) : ev.scopes.find(target.name));
  } else {
    Reference reference = read_reference(ev);
    if (starts_selector(ev.stream.current().kind)) fail_to_select(ev, at, reference);
    refuse_reserved(ev, at, reference.name);
    if (is_local && reference.is_member && is_out_of_local_reach(ev, reference)) {
      ev.warn_once(at,
                   fmt::format("#local does not change an element of '{}', which is not local; use #declare",
                               ev.name(reference.name)));
      reference.variable = ev.scopes.make_variable();
    }
    target = {reference.name, reference.level_or(target.level), std::move(reference.variable)};
  }
  if (target.variable && std::holds_alternative<Macro>(target.variable->value)) {
    ev.fail(at, fmt::format("'{}' is a macro; #undef it before using the name for a value",
                            ev.name(target.name)));
  }
  return target;
}

void assign(Evaluator& ev, Target& target, Value&& value) {
  if (!target.variable) {
    target.variable = ev.scopes.make_variable();
    // Looking for the end of the value may have ended the macro that it was local to.
    if (target.level <= ev.scopes.level())
      ev.scopes.bind(target.name, target.level, VariableRef(target.variable.get()));
  }
  if (target.variable->owner) forget_last_member(ev);
  Value& held = target.variable->writable();
  // Most declarations change a number, and are spared the variant's general assignment.
  if (std::holds_alternative<Numbers>(value)) {
    held = std::get<Numbers>(value);
  } else {
    held = std::move(value);
  }
}

void expect_semicolon(Evaluator& ev) {
  const Location after = ev.stream.last_location();
  if (ev.peek_held().kind == TokenKind::Semicolon) {
    ev.advance();
  } else if (ev.version() >= 3.5) {
    ev.fail(after, fmt::format("expected ';' after this value, found {}", ev.describe_current()));
  }
}

void run_declare(Evaluator& ev) { declare(ev, false); }
void run_local(Evaluator& ev) { declare(ev, true); }

void run_undef(Evaluator& ev) {
  ev.peek_written();
  const Location at = ev.stream.location();
  const Reference reference = read_reference(ev);
  refuse_reserved(ev, at, reference.name);
  Variable* const variable = reference.variable.get();
  if (reference.is_member && starts_selector(ev.stream.current().kind) && variable->find() == nullptr)
    fail_to_select(ev, at, reference);
  if (variable == nullptr) {
    ev.warn_once(at, fmt::format("#undef of the unknown name '{}'", ev.name(reference.name)));
  } else if (reference.is_member) {
    if (variable->find() == nullptr && std::holds_alternative<std::string>(variable->path.back()))
      ev.warn_once(at, ev.complaint_about_missing(*variable));
    forget_last_member(ev);
    variable->remove_member();
  } else if (reference.has_level()) {
    ev.scopes.unbind_at(reference.name, reference.level);
  } else {
    ev.scopes.unbind(reference.name);
  }
}

}  // namespace sdl
