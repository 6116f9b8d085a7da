#pragma once

#include <optional>
#include <string_view>

#include "app/options/options.h"

namespace sdl {

// POV-Ray's INI keys and switches. Letter case never matters. Bad ones throw `InputError`.

void apply_key(Options& options, std::string_view key, std::string_view value);
/// `word` starts with its sign.
void apply_switch(Options& options, std::string_view word);

bool is_key(std::string_view word);
/// The key that the word may be a misspelling of.
std::optional<std::string_view> key_like(std::string_view word);
/// Whether the key's value is a shell command, which runs to the end of its line.
bool is_command_key(std::string_view word);

/// Reads the value of the option called `name`.
double number_between(std::string_view name, std::string_view text, double least, double most);
std::optional<bool> to_bool(std::string_view text);
bool same_letters(std::string_view a, std::string_view b);
/// Without blanks at either end.
std::string_view trimmed(std::string_view text);

}  // namespace sdl
