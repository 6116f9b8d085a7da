#include "interpreter/evaluator/macros.h"

#include <fmt/format.h>

#include "core/limits.h"
#include "interpreter/evaluator/declarations.h"
#include "interpreter/evaluator/references.h"

namespace sdl {
namespace {

/// Without a name after it, `optional` is itself a name.
bool marks_optional(const Token* token) {
  return token->kind == TokenKind::Word && token->symbol == symbol_of(Keyword::optional) &&
         token[1].kind == TokenKind::Word;
}

/// Walks through a macro's parameters, and stays at the `)` after them.
class Parameters {
 public:
  explicit Parameters(const Macro& macro)
      : next_(macro.parameters), has_optional_(macro.has_optional_parameter) {
    skip_commas();
  }

  bool next_is_optional() const { return has_optional_ && marks_optional(next_); }

  /// `Keyword::none` once there are no more.
  Symbol take() {
    if (next_is_optional()) ++next_;
    if (next_->kind != TokenKind::Word) return symbol_of(Keyword::none);
    const Symbol name = (next_++)->symbol;
    skip_commas();
    return name;
  }

 private:
  void skip_commas() {
    while (next_->kind == TokenKind::Comma) ++next_;
  }

  const Token* next_;
  bool has_optional_;
};

/// A lone name or member is passed by reference, and anything else by value.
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

/// Adds them to `ev.macro_arguments`, with null for an optional one that is absent.
void read_arguments(Evaluator& ev, const Macro& macro) {
  Parameters parameters(macro);
  bool place_is_open = true;
  while (!ev.accept(TokenKind::RightParen)) {
    VariableRef argument =
        parameters.next_is_optional() && accept_absent_value(ev) ? VariableRef() : read_argument(ev);
    ev.macro_arguments.push_back(std::move(argument));
    if (macro.has_optional_parameter) parameters.take();
    place_is_open = ev.accept(TokenKind::Comma);
  }
  if (place_is_open && parameters.next_is_optional()) ev.macro_arguments.emplace_back();
}

[[noreturn]] void fail_argument_count(Evaluator& ev, Location at, Symbol name, const Macro& macro,
                                      std::size_t found) {
  const bool may_lack_commas = macro.has_optional_parameter && found < macro.parameter_count;
  Diagnostic diagnostic = ev.diagnose(
      at, fmt::format("the macro '{}' takes {} argument{}, found {}{}", ev.name(name), macro.parameter_count,
                      macro.parameter_count == 1 ? "" : "s", found,
                      may_lack_commas ? "; an optional one that is left out keeps its comma" : ""));
  diagnostic.notes.insert(
      diagnostic.notes.begin(),
      {ev.files.sources.place({macro.tape->file, macro.name_offset}), "it is defined here"});
  throw SceneError(std::move(diagnostic));
}

}  // namespace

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
      if (marks_optional(&ev.stream.current())) {
        macro.has_optional_parameter = true;
        ev.advance();
      }
      read_name(ev);
      ++macro.parameter_count;
    }
  }
  macro.body = &ev.stream.following();
  ev.set_global(name, macro);
  ev.stream.jump_to(ev.stream.token_at(directive.jumps.end + 1));
}

void call_macro(Evaluator& ev, Macro macro, Symbol name, Location at) {
  ev.advance();
  std::vector<VariableRef>& arguments = ev.macro_arguments;
  const std::size_t first = arguments.size();
  read_arguments(ev, macro);
  if (arguments.size() - first != macro.parameter_count) {
    fail_argument_count(ev, at, name, macro, arguments.size() - first);
  }
  if (ev.stream.macro_depth() >= limits::macro_depth) {
    ev.fail(at, fmt::format("macro calls are nested more than {} deep", limits::macro_depth));
  }
  ev.count_step();

  ev.scopes.open_level();
  Parameters parameters(macro);
  for (VariableRef& argument : std::span(arguments).subspan(first)) {
    const Symbol parameter = parameters.take();
    if (argument) ev.scopes.bind(parameter, ev.scopes.level(), std::move(argument));
  }
  arguments.resize(first);
  ev.stream.enter_macro(macro, name, at);
}

}  // namespace sdl
