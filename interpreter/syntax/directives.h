#pragma once

#include "interpreter/syntax/keywords.h"

// Each directive's keyword, and its token in the grammar.
// clang-format off
#define SDL_DIRECTIVES(X) \
  X(break_, BREAK) X(case_, CASE) X(debug, DEBUG) X(declare, DECLARE) X(default_, DEFAULT) X(else_, ELSE) \
  X(elseif, ELSEIF) X(end, END) X(error, ERROR) X(fclose, FCLOSE) X(fopen, FOPEN) X(for_, FOR) X(if_, IF) \
  X(ifdef, IFDEF) X(ifndef, IFNDEF) X(include, INCLUDE) X(local, LOCAL) X(macro, MACRO) X(range, RANGE) \
  X(read, READ) X(render, RENDER) X(statistics, STATISTICS) X(switch_, SWITCH) X(undef, UNDEF) \
  X(version, VERSION) X(warning, WARNING) X(while_, WHILE) X(write, WRITE)
// clang-format on

namespace sdl {

#define SDL_DIRECTIVE_KEYWORD(keyword, token) Keyword::keyword,
inline constexpr Keyword directive_keywords[] = {SDL_DIRECTIVES(SDL_DIRECTIVE_KEYWORD)};
#undef SDL_DIRECTIVE_KEYWORD

/// Whether an `#end` closes the directive.
constexpr bool opens_body(Keyword directive) {
  switch (directive) {
    case Keyword::if_:
    case Keyword::ifdef:
    case Keyword::ifndef:
    case Keyword::switch_:
    case Keyword::while_:
    case Keyword::for_:
    case Keyword::macro: return true;
    default: return false;
  }
}

/// Whether a condition or a label's value, in parentheses, follows the directive inside another's body.
constexpr bool opens_branch(Keyword directive) {
  return directive == Keyword::elseif || directive == Keyword::case_ || directive == Keyword::range;
}

}  // namespace sdl
