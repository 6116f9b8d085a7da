#pragma once

#include <string>

#include "interpreter/syntax/tape.h"
#include "lsp/lines.h"

namespace sdl::lsp {

/// One meaning of one of the language's own words: a row of glossary.txt.
struct GlossaryEntry {
  enum class Kind { Directive, Value, Item };

  Kind kind;
  std::string heading;  ///< `sphere { Center, Radius MODIFIERS }`
  std::string_view meaning;
  std::vector<std::string> blocks;  ///< Where it is preferred; empty for the word's usual meaning.

  /// The `(` or `{` that follows the word, or else `End`.
  TokenKind opener() const;
  /// The values in the heading.
  std::vector<Span> parameters() const;
  /// How many of the last of them may come again and again.
  int repeated_parameters() const;
};

/// The meaning that best fits a word inside a block and before a token; null if it has none.
const GlossaryEntry* look_up(std::string_view word, std::string_view block, TokenKind next);

}  // namespace sdl::lsp
