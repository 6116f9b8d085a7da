#pragma once

#include <optional>
#include <string_view>

#include "app/options/table.h"

// Finds an option's row, and applies it. In POV-Ray's keys and switches, letter case never matters. Bad
// options throw `InputError`.
namespace sdl {

void apply_row(Options& options, const OptionRow& row, OptionValue value);
void apply_key(Options& options, std::string_view key, std::string_view value);
/// `word` starts with its sign.
void apply_switch(Options& options, std::string_view word);

bool is_key(std::string_view word);
/// The key that the word may be a misspelling of.
std::optional<std::string_view> key_like(std::string_view word);
/// Whether the key's value is a shell command, which runs to the end of its line.
bool is_command_key(std::string_view word);

}  // namespace sdl
