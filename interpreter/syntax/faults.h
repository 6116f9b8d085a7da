#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "interpreter/syntax/syntax_error.h"

// Second looks at a text, once it is known to be wrong, for a message that points at the cause.
namespace sdl {

/// The word around an offset, if it holds a letter such as `ö`, at which the scanner splits it. Otherwise
/// empty.
std::string_view accented_word_at(std::string_view text, std::size_t offset);

/// The error for such a word.
std::optional<SyntaxError> fault_in_word(std::string_view text, std::size_t offset);

/// The error for the character outside ASCII at an offset.
std::string complaint_about_character(std::string_view text, std::size_t offset);

/// For the block whose `{` is the first from an offset on: the `{` of it, or of a block in it, that most
/// likely lacks its `}`. There is none if the braces seem to match. A zero byte must follow the text.
std::optional<std::uint32_t> unclosed_brace(std::string_view text, std::uint32_t from);

}  // namespace sdl
