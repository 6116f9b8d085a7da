#include "interpreter/evaluator/declarations.h"

#include <fmt/format.h>

#include "core/limits.h"
#include "interpreter/blocks/statements.h"
#include "interpreter/evaluator/calls.h"
#include "interpreter/evaluator/expansion.h"
#include "interpreter/evaluator/expressions.h"
#include "interpreter/evaluator/strings.h"

namespace sdl {
namespace {

void read_value(Evaluator& ev, Value& value);

/// Reads `[i][j]…`, an index for each dimension, and gives the element's number.
std::uint32_t read_element_number(Evaluator& ev, const Array& array) {
  // Copied, since a macro in an index may replace the array.
  std::array<std::uint32_t, limits::array_dimensions> sizes{};
  std::copy(array.sizes().begin(), array.sizes().end(), sizes.begin());
  const std::size_t dimensions = array.sizes().size();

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

const Array* indexed_array(Evaluator& ev, const Variable& variable) {
  if (ev.stream.current().kind != TokenKind::LeftBracket) return nullptr;
  const auto* const array = std::get_if<SharedArray>(variable.find());
  return array != nullptr ? array->get() : nullptr;
}

/// Follows any indexes after a name.
VariableRef read_indexes(Evaluator& ev, Variable* named) {
  const Array* array = named != nullptr ? indexed_array(ev, *named) : nullptr;
  if (array == nullptr) return VariableRef(named);
  VariableRef element = ev.scopes.make_variable();
  element->path.clear();
  if (named->array) element->path = named->path;
  element->array = VariableRef(named->array ? named->array.get() : named);
  for (; array != nullptr; array = indexed_array(ev, *element.get())) {
    element->path.push_back(read_element_number(ev, *array));
  }
  return element;
}

/// Reads the braces that fill one dimension, and those inside them.
void read_initializer(Evaluator& ev, Array& array, std::size_t dimension, std::uint32_t& element) {
  ev.expect(TokenKind::LeftBrace);
  const std::uint32_t size = array.sizes()[dimension];
  for (std::uint32_t index = 0; index < size; ++index) {
    if (ev.peek().kind == TokenKind::RightBrace) {
      ev.fail(ev.stream.location(), fmt::format("the array needs {} items here, found {}", size, index));
    }
    if (dimension + 1 < array.sizes().size()) {
      read_initializer(ev, array, dimension + 1, element);
    } else {
      read_value(ev, *array.writable(element++));
    }
    ev.accept(TokenKind::Comma);
  }
  if (!ev.accept(TokenKind::RightBrace))
    ev.fail_expected(fmt::format("'}}' after the array's {} items", size));
}

/// What follows the word `array`.
SharedArray read_array(Evaluator& ev) {
  ev.check_stack();
  std::vector<std::uint32_t> sizes;
  double element_count = 1;
  do {
    ev.expect(TokenKind::LeftBracket);
    const Location at = ev.stream.location();
    const double size = std::trunc(read_enclosed_float(ev));
    element_count *= size;
    if (!(size >= 1)) ev.fail(at, fmt::format("an array's size must be at least 1, found {}", size));
    if (element_count > limits::array_elements) {
      ev.fail(at, fmt::format("an array may have at most {} elements", limits::array_elements));
    }
    if (sizes.size() == limits::array_dimensions) {
      ev.fail(at, fmt::format("an array may have at most {} dimensions", limits::array_dimensions));
    }
    sizes.push_back(static_cast<std::uint32_t>(size));
    ev.expect(TokenKind::RightBracket);
  } while (ev.peek_held().kind == TokenKind::LeftBracket);

  SharedArray array = std::make_shared<Array>(std::move(sizes));
  std::uint32_t element = 0;
  if (ev.peek_held().kind == TokenKind::LeftBrace) {
    read_initializer(ev, *array, 0, element);
    if (ev.peek_held().kind == TokenKind::Comma) ev.advance();
  }
  return array;
}

Entity read_block(Evaluator& ev, Keyword keyword) {
  const int outer_hold = ev.held_block_depth;
  if (keyword == Keyword::texture) ev.held_block_depth = ev.builder.block_depth;
  std::optional<Entity> entity = read_entity(ev.reader);
  ev.held_block_depth = outer_hold;
  if (!entity) fail_expected_operand(ev, "a value");
  return std::move(*entity);
}

/// Reads whatever may follow the `=` of a declaration.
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
  } else {
    value = read_block(ev, ev.keyword(token));
  }
}

std::optional<Deprecation> read_deprecation(Evaluator& ev) {
  if (ev.keyword(ev.peek_written()) != Keyword::deprecated) return std::nullopt;
  ev.advance();
  Deprecation deprecation;
  deprecation.warns_once = ev.keyword(ev.peek_written()) == Keyword::once;
  if (deprecation.warns_once) ev.advance();
  if (ev.peek_written().kind == TokenKind::String) {
    deprecation.message = read_string(ev);
  } else if (const Token& name = ev.peek_written(); name.kind == TokenKind::Word) {
    deprecation.message = fmt::format("'{}' is deprecated", ev.name(name.symbol));
  }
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

/// The variable that a declaration changes; null if it makes a new one.
VariableRef read_target(Evaluator& ev, Symbol name, bool is_local) {
  const Location at = ev.stream.last_location();
  Variable* const visible = ev.scopes.find(name);
  Variable* const existing = is_local ? ev.scopes.find_at(name, ev.scopes.level()) : visible;
  if (existing != nullptr && std::holds_alternative<Macro>(existing->value)) {
    ev.fail(at, fmt::format("'{}' is a macro; #undef it before using the name for a value", ev.name(name)));
  }
  if (ev.stream.current().kind != TokenKind::LeftBracket) return VariableRef(existing);
  if (visible == nullptr || indexed_array(ev, *visible) == nullptr) {
    ev.fail(at, fmt::format("'{}' is not an array", ev.name(name)));
  }
  VariableRef element = read_indexes(ev, visible);
  if (existing != nullptr) return element;
  ev.warn_once(at, fmt::format("#local does not change an element of '{}', which is not local; use #declare",
                               ev.name(name)));
  return ev.scopes.make_variable();
}

void declare(Evaluator& ev, bool is_local) {
  std::optional<Deprecation> deprecation = read_deprecation(ev);
  const std::uint32_t level = is_local ? ev.scopes.level() : Scopes::global_level;
  const std::size_t call_depth = ev.stream.calls().size();
  const Symbol name = read_name(ev);
  VariableRef target = read_target(ev, name, is_local);
  ev.expect(TokenKind::Equal);

  Value value;
  read_value(ev, value);
  const bool is_numeric = std::holds_alternative<Numbers>(value);
  if (!target) {
    target = ev.scopes.make_variable();
    // Looking for the end of the value may have ended the macro that it was local to.
    if (level <= ev.scopes.level()) ev.scopes.bind(name, level, VariableRef(target.get()));
  }
  target->writable() = std::move(value);
  target->is_deprecated = deprecation.has_value();
  if (deprecation) ev.deprecations[target.get()] = std::move(*deprecation);

  if (is_numeric) {
    expect_semicolon(ev);
  } else {
    accept_semicolon(ev, call_depth);
  }
}

/// A lone name or array element is passed by reference, and anything else by value.
VariableRef read_argument(Evaluator& ev) {
  const Token& token = ev.peek();
  if (token.kind == TokenKind::Word && !is_reserved(token.symbol)) {
    const TokenKind next = ev.stream.following().kind;
    const Value* const value = ev.named_by(token);
    if ((next == TokenKind::Comma || next == TokenKind::RightParen) && value != nullptr &&
        !std::holds_alternative<Macro>(*value)) {
      ev.advance();
      return VariableRef(ev.scopes.find(token.symbol));
    }
  }
  VariableRef variable = ev.scopes.make_variable();
  read_value(ev, variable->value);
  return variable;
}

[[noreturn]] void fail_argument_count(Evaluator& ev, Location at, Symbol name, const Macro& macro,
                                      std::size_t found) {
  Diagnostic diagnostic =
      ev.diagnose(at, fmt::format("the macro '{}' takes {} argument{}, found {}", ev.name(name),
                                  macro.parameter_count, macro.parameter_count == 1 ? "" : "s", found));
  diagnostic.notes.insert(
      diagnostic.notes.begin(),
      {ev.files.sources.place({macro.tape->file, macro.name_offset}), "it is defined here"});
  throw SceneError(std::move(diagnostic));
}

}  // namespace

Symbol read_name(Evaluator& ev) {
  const Token& token = ev.peek_written();
  if (token.kind != TokenKind::Word) ev.fail_expected("a name");
  if (is_reserved(token.symbol)) {
    ev.fail(ev.stream.location(),
            fmt::format("'{}' is a reserved word and cannot be a name", ev.name(token.symbol)));
  }
  ev.advance();
  return token.symbol;
}

VariableRef read_variable(Evaluator& ev) { return read_indexes(ev, ev.scopes.find(read_name(ev))); }

bool read_is_defined(Evaluator& ev) {
  if (const Token& token = ev.peek_written(); token.kind == TokenKind::Word && is_reserved(token.symbol)) {
    ev.advance();
    return false;
  }
  const VariableRef variable = read_variable(ev);
  if (variable && variable->find() != nullptr) return true;
  while (ev.accept(TokenKind::LeftBracket)) {
    read_enclosed_float(ev);
    ev.expect(TokenKind::RightBracket);
  }
  return false;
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
  const Symbol name = read_name(ev);
  Variable* const variable = ev.scopes.find(name);
  if (variable == nullptr) {
    ev.warn_once(ev.stream.last_location(), fmt::format("#undef of the unknown name '{}'", ev.name(name)));
  } else if (indexed_array(ev, *variable) != nullptr) {
    read_indexes(ev, variable)->writable() = std::monostate();
  } else {
    ev.scopes.unbind(name);
  }
}

void define_macro(Evaluator& ev, const Token& directive) {
  const Symbol name = read_name(ev);
  const Location at = ev.stream.last_location();
  if (const Variable* const old = ev.scopes.find(name); old && !std::holds_alternative<Macro>(old->value)) {
    ev.fail(at, fmt::format("'{}' is already declared; #undef it before using the name for a macro",
                            ev.name(name)));
  }
  if (ev.stream.current().kind != TokenKind::LeftParen) ev.fail_expected(TokenKind::LeftParen);
  ev.advance();
  Macro macro{.tape = ev.stream.keep_tape(), .parameters = &ev.stream.current(), .name_offset = at.offset};
  while (ev.stream.current().kind != TokenKind::RightParen) {
    if (ev.stream.current().kind == TokenKind::Comma) {
      ev.advance();
    } else {
      read_name(ev);
      ++macro.parameter_count;
    }
  }
  macro.body = &ev.stream.following();
  ev.set_global(name, macro);
  ev.stream.jump_to(ev.stream.token_at(directive.jumps.end + 1));
}

void call_macro(Evaluator& ev, Macro macro) {
  const Location at = ev.stream.location();
  const Symbol name = ev.stream.current().symbol;
  ev.advance();
  ev.advance();
  std::vector<VariableRef>& arguments = ev.macro_arguments;
  const std::size_t first = arguments.size();
  while (!ev.accept(TokenKind::RightParen)) {
    VariableRef argument = read_argument(ev);
    arguments.push_back(std::move(argument));
    ev.accept(TokenKind::Comma);
  }
  if (arguments.size() - first != macro.parameter_count) {
    fail_argument_count(ev, at, name, macro, arguments.size() - first);
  }
  if (ev.stream.macro_depth() >= limits::macro_depth) {
    ev.fail(at, fmt::format("macro calls are nested more than {} deep", limits::macro_depth));
  }
  ev.count_step();

  ev.scopes.open_level();
  const Token* parameter = macro.parameters;
  for (VariableRef& argument : std::span(arguments).subspan(first)) {
    while (parameter->kind == TokenKind::Comma) ++parameter;
    ev.scopes.bind((parameter++)->symbol, ev.scopes.level(), std::move(argument));
  }
  arguments.resize(first);
  ev.stream.enter_macro(macro, name, at);
}

}  // namespace sdl
