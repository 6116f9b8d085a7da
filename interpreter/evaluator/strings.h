#pragma once

#include "interpreter/evaluator/evaluator.h"

// Strings are UTF-8, whatever `charset` says, and are counted in characters.
namespace sdl {

/// `now` and `datetime` count days from this moment.
inline constexpr double year_2000_in_seconds = 946'684'800;
inline constexpr double seconds_in_a_day = 86'400;

/// The token must be the current one, from `peek`.
bool starts_string(Evaluator& ev, const Token& token);
std::string read_string(Evaluator& ev);
/// Does not copy a long string.
SharedString read_shared_string(Evaluator& ev);
/// Literals are taken as written, so that Windows paths keep their backslashes.
std::string read_file_name(Evaluator& ev);

/// The string that a literal at `at` stands for.
std::string decode_literal(Evaluator& ev, Location at, const std::string& written);

/// 0 for an empty string.
int first_character(std::string_view text);
/// Of the first bytes that differ, as in C's `strcmp`.
int first_difference(std::string_view left, std::string_view right);
/// 0 if the text starts with none.
double leading_number(std::string_view text);

}  // namespace sdl
