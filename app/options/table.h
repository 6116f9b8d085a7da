#pragma once

#include <span>
#include <string>
#include <string_view>

#include "app/options/options.h"
#include "app/options/value.h"

// Every option is one row of table.cpp. The command line, INI files, `--help` and the state file's checksum
// all follow from the rows.
namespace sdl {

/// POV-Ray's names for an option: an INI key, and perhaps the letters of a switch.
struct IniKey {
  /// Where a switch has its value. `+A0.3` sets two options: one by its sign, and one by the rest.
  enum From { Rest, Sign };

  std::string_view name;
  std::string_view letters;
  From from = Rest;
};

/// Our name for an option.
struct LongOption {
  std::string_view names;  ///< `--output`, or `-o,--output`.
  /// Empty for a flag. Shell completion knows `FILE`, `FOLDER` and `this|that`. A choice in square brackets
  /// may be left out, and is then the first.
  std::string_view value;
  std::string_view help;

  std::string_view name() const { return names.substr(names.find("--")); }
};

/// Whether an option shapes the picture. Work is resumed, or shared between ranks, only if all that do agree.
struct PictureEffect {
  /// The option's value as text; null if it leaves the picture alone.
  std::string (*text)(const Options&);
  /// Released state files count these options even at their defaults, in the order of their rows.
  bool is_in_format_1 = false;
};

struct OptionRow {
  using Setter = void (*)(Options&, OptionValue);

  constexpr OptionRow(IniKey key, LongOption long_option, Setter set, PictureEffect effect)
      : key(key), long_option(long_option), set(set), effect(effect) {}
  constexpr OptionRow(IniKey key, Setter set, PictureEffect effect) : OptionRow(key, {}, set, effect) {}
  constexpr OptionRow(LongOption long_option, Setter set, PictureEffect effect)
      : OptionRow({}, long_option, set, effect) {}

  std::string_view name() const { return key.name.empty() ? long_option.name() : key.name; }

  IniKey key;
  LongOption long_option;
  Setter set;
  PictureEffect effect;
};

std::span<const OptionRow> option_rows();

/// Whether the option's value is a shell command.
bool is_shell_command(const OptionRow& row);

/// All the options that a picture's bytes depend on, as text to compare. State files hold its checksum, so an
/// option that is newer than their format counts only away from its default.
std::string picture_settings(const Options& options, std::span<const OptionRow> rows = option_rows());

}  // namespace sdl
