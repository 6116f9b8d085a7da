#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/color.h"

namespace sdl {

/// An option's value, and the ways to read it. A bad one throws `InputError`.
struct OptionValue {
  std::string_view name;  ///< Of the option, for messages.
  std::string_view text;

  [[noreturn]] void needs(std::string_view what) const;

  bool flag() const;
  double number() const;
  double number(double least, double most) const;
  /// Fractions are cut off: ASE writes heights such as 189.57.
  int integer(int least, int most) const;
  /// For ranges to which POV-Ray holds a value without complaint.
  int held_to(int least, int most) const;
  float amount() const;
  std::optional<int> frame() const;
  Gamma gamma() const;
  /// A file's name, or on for `usual`, or off.
  std::string file_or(std::string_view usual) const;
};

std::optional<double> to_number(std::string_view text);
std::optional<bool> to_bool(std::string_view text);
bool same_letters(std::string_view a, std::string_view b);
/// Without blanks at either end.
std::string_view trimmed(std::string_view text);

}  // namespace sdl
