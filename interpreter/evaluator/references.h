#pragma once

#include "interpreter/evaluator/evaluator.h"

// Names as they are written, with what may stand around them: `local.Mesh.points[I]["normal"]`.
namespace sdl {

[[noreturn]] void fail_reserved(Evaluator& ev, Location at, Symbol word);

inline void refuse_reserved(Evaluator& ev, Location at, Symbol word) {
  if (is_reserved(word)) fail_reserved(ev, at, word);
}

/// Passes a name that a scene may declare.
Symbol read_name(Evaluator& ev);

/// Passes a name, which may be chosen from `local` or `global`. Only then can it be a reserved word.
ScopedName read_scoped_name(Evaluator& ev);

struct Reference : ScopedName {
  VariableRef variable;  ///< Null if the name is unknown.
  bool is_member = false;
};

/// Passes a name, and the indexes and keys after it for as long as they have an array or dictionary to select
/// from.
Reference read_reference(Evaluator& ev);

/// Call before changing a member. The one that was last read may keep a finished macro's copy of the same
/// array or dictionary alive, which would then have to be copied.
void forget_last_member(Evaluator& ev);

/// Passes `.key` or `["key"]`.
std::string read_key(Evaluator& ev);

inline bool starts_selector(TokenKind kind) {
  return kind == TokenKind::LeftBracket || kind == TokenKind::Dot;
}

/// Whether a token of this kind, after the value, begins to select one of its members.
inline bool selects_from(const Value* value, TokenKind next) {
  return std::get_if<SharedDictionary>(value) != nullptr
             ? starts_selector(next)
             : next == TokenKind::LeftBracket && std::get_if<SharedArray>(value) != nullptr;
}

/// Whether the current token is `local` or `global`, with a selector after it.
inline bool at_scope(const Evaluator& ev) {
  const Token& token = ev.stream.current();
  return token.kind == TokenKind::Word && ev.names_scope(token.symbol) &&
         starts_selector(ev.stream.following().kind);
}

/// Passes the argument of `#ifdef` or `defined`.
bool read_is_defined(Evaluator& ev);

/// Where a value is optional: whether its place is empty, or holds an unknown name or a missing member. Those
/// are passed.
bool accept_absent_value(Evaluator& ev);

}  // namespace sdl
