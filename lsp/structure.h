#pragma once

#include "lsp/document.h"

// How a document nests, judged without running it. A macro may open a brace that its caller closes, so these
// are good guesses, fit for help but not for declaring an error.
namespace sdl::lsp {

struct OpenBracket {
  const Token* opener;
  const Token* before;  ///< A block's keyword, or the name that is called; null at the start of the file.
  int commas = 0;
};

/// The `{`, `(`, `[` and `<` around an offset, outermost first.
std::vector<OpenBracket> brackets_around(const Document& document, std::uint32_t offset);

/// The top-level statements, in order. They cover the text from its start to its end.
std::vector<Span> statements_of(const Document& document);

/// The index of the token after the statement that begins at `first`.
std::size_t end_of_statement(const Document& document, std::size_t first);

}  // namespace sdl::lsp
