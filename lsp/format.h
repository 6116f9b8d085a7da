#pragma once

#include "lsp/document.h"

namespace sdl::lsp {

/// The text with its indentation and spacing made regular. Tokens, comments and line breaks stay as they are,
/// and a second pass changes nothing. Throws `SyntaxError` if the text does not parse.
std::string formatted(const Document& document, std::string_view indent = "  ");

}  // namespace sdl::lsp
