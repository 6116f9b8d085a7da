#include "interpreter/evaluator/references.h"

#include <fmt/format.h>

#include "core/limits.h"
#include "interpreter/evaluator/expressions.h"
#include "interpreter/evaluator/strings.h"

namespace sdl {
namespace {

/// Reads `[i][j]…`, an index for each dimension, and gives the element's number.
std::uint32_t read_element_number(Evaluator& ev, const Array& array) {
  // Copied, since a macro in an index may replace the array.
  std::array<std::uint32_t, limits::array_dimensions> sizes{};
  std::copy(array.sizes().begin(), array.sizes().end(), sizes.begin());
  const std::size_t dimensions = array.sizes().size();
  if (array.grows()) sizes[0] = limits::array_elements;

  std::uint32_t element = 0;
  for (const std::uint32_t size : std::span(sizes).first(dimensions)) {
    if (!ev.accept(TokenKind::LeftBracket)) {
      ev.fail_expected(fmt::format("'[', since the array has {} dimensions", dimensions));
    }
    const Location at = ev.stream.location();
    // As in POV-Ray, an index just under a whole number counts as that number.
    const double index = read_enclosed_float(ev);
    constexpr double slack = 1e-8;
    if (!(index > -comparison_tolerance && index + slack < size)) {
      ev.fail(at, fmt::format("index {:.10g} is outside the array, whose indexes run from 0 to {}", index,
                              size - 1));
    }
    ev.expect(TokenKind::RightBracket);
    element = element * size + static_cast<std::uint32_t>(index + slack);
  }
  return element;
}

/// `holder` is the member's present value, from which the next selector chooses.
void select_member(Evaluator& ev, Variable& member, const Value& holder) {
  const auto* const array = std::get_if<SharedArray>(&holder);
  if (array == nullptr) {
    member.path.emplace_back(read_key(ev));
    return;
  }
  const std::uint32_t known_size = (*array)->grows() ? (*array)->sizes()[0] : limits::array_elements;
  const std::uint32_t element = read_element_number(ev, **array);
  member.path.emplace_back(element);
  if (element < known_size) return;
  // As in POV-Ray, even a test makes an array grow.
  forget_last_member(ev);
  member.writable();
}

/// The variable's value, if the current token selects from it.
const Value* selected_from(Evaluator& ev, const Variable* variable) {
  const TokenKind next = ev.stream.current().kind;
  const Value* const value = variable != nullptr && starts_selector(next) ? variable->find() : nullptr;
  return selects_from(value, next) ? value : nullptr;
}

/// Passes the selectors after something that is not there.
void skip_selectors(Evaluator& ev) {
  while (starts_selector(ev.peek().kind)) {
    if (!ev.accept(TokenKind::LeftBracket)) {
      read_key(ev);
      continue;
    }
    if (starts_string(ev, ev.peek())) {
      read_string(ev);
    } else {
      read_enclosed_float(ev);
    }
    ev.expect(TokenKind::RightBracket);
  }
}

bool ends_item(TokenKind kind) {
  return kind == TokenKind::Comma || kind == TokenKind::RightParen || kind == TokenKind::RightBrace ||
         kind == TokenKind::Semicolon;
}

}  // namespace

void fail_reserved(Evaluator& ev, Location at, Symbol word) {
  ev.fail(at, fmt::format("'{}' is a reserved word and cannot be a name", ev.name(word)));
}

Symbol read_name(Evaluator& ev) {
  const Token& token = ev.peek_written();
  if (token.kind != TokenKind::Word) ev.fail_expected("a name");
  refuse_reserved(ev, ev.stream.location(), token.symbol);
  ev.advance();
  return token.symbol;
}

ScopedName read_scoped_name(Evaluator& ev) {
  const Token& first = ev.peek_written();
  if (!at_scope(ev)) return {read_name(ev)};
  const std::uint32_t level =
      first.symbol == symbol_of(Keyword::local) ? ev.scopes.level() : Scopes::global_level;
  ev.advance();
  const Location at = ev.stream.location();
  const Symbol name = ev.intern(read_key(ev));
  if (name == ev.member_word()) ev.fail(at, "this key is not a name");
  return {name, level};
}

Reference read_reference(Evaluator& ev) {
  ev.peek_written();
  Reference reference{at_scope(ev) ? read_scoped_name(ev) : ScopedName{read_name(ev)}};
  Variable* const named = reference.has_level() ? ev.scopes.find_at(reference.name, reference.level)
                                                : ev.scopes.find(reference.name);
  const Value* holder = selected_from(ev, named);
  reference.is_member = holder != nullptr;
  reference.variable = reference.is_member ? ev.scopes.make_variable() : VariableRef(named);
  if (!reference.is_member) return reference;

  ev.check_stack();
  Variable& member = *reference.variable.get();
  member.path.clear();
  if (named->owner) member.path = named->path;
  member.owner = VariableRef(named->owner ? named->owner.get() : named);
  for (; holder != nullptr; holder = selected_from(ev, &member)) select_member(ev, member, *holder);
  return reference;
}

void forget_last_member(Evaluator& ev) {
  const Token& next = ev.stream.current();
  if (next.kind != TokenKind::Word || next.symbol != ev.member_word())
    ev.scopes.bind(ev.member_word(), Scopes::global_level, {});
}

std::string read_key(Evaluator& ev) {
  if (ev.accept(TokenKind::LeftBracket)) {
    std::string key = read_string(ev);
    ev.expect(TokenKind::RightBracket);
    return key;
  }
  ev.expect(TokenKind::Dot);
  const Token& token = ev.peek_written();
  // The scanner takes a few words, such as `default`, for directives even without their `#`.
  const bool is_bare_directive = token.kind == TokenKind::Directive &&
                                 ev.files.sources.text(ev.stream.location().file)[token.offset] != '#';
  if (token.kind != TokenKind::Word && !is_bare_directive) ev.fail_expected("a key after '.'");
  ev.advance();
  return std::string(is_bare_directive ? spelling(token.directive) : ev.name(token.symbol));
}

bool read_is_defined(Evaluator& ev) {
  const Token& token = ev.peek_written();
  if (token.kind == TokenKind::Word && is_reserved(token.symbol) && !at_scope(ev)) {
    ev.advance();
    if (ev.version() < 3.8) return false;
    ev.warn_once(ev.stream.last_location(),
                 fmt::format("'{}' is a reserved word, so it counts as defined", ev.name(token.symbol)));
    return true;
  }
  const VariableRef variable = read_reference(ev).variable;
  if (variable && variable->find() != nullptr) return true;
  skip_selectors(ev);
  return false;
}

bool accept_absent_value(Evaluator& ev) {
  const Token& token = ev.peek();
  if (token.kind != TokenKind::Word) return ends_item(token.kind);
  const Keyword keyword = ev.keyword(token);
  if (is_reserved(token.symbol) || keyword == Keyword::tau || keyword == Keyword::dictionary ||
      ev.named_by(token) != nullptr) {
    return false;
  }
  const TokenKind next = ev.stream.following().kind;
  if (!ends_item(next) && !starts_selector(next) && next < TokenKind::Directive) return false;
  ev.advance();
  if (!starts_selector(next)) return true;
  skip_selectors(ev);
  if (!ends_item(ev.peek().kind)) ev.fail_expected("nothing more after a value that is missing");
  return true;
}

}  // namespace sdl
