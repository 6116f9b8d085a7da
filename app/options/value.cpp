#include "app/options/value.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "core/error.h"
#include "core/limits.h"

namespace sdl {

void OptionValue::needs(std::string_view what) const {
  throw InputError(fmt::format("{} needs {}, found '{}'", name, what, text));
}

bool OptionValue::flag() const {
  const std::optional<bool> value = to_bool(text);
  if (!value) needs("on or off");
  return *value;
}

double OptionValue::number() const {
  const std::optional<double> value = to_number(text);
  if (!value) needs("a number");
  return *value;
}

double OptionValue::number(double least, double most) const {
  if (number() < least || number() > most) needs(fmt::format("a number from {} to {}", least, most));
  return number();
}

int OptionValue::integer(int least, int most) const { return static_cast<int>(number(least, most)); }

int OptionValue::held_to(int least, int most) const {
  return static_cast<int>(std::clamp<double>(number(), least, most));
}

float OptionValue::amount() const { return static_cast<float>(std::clamp(number(), 0.0, 1e6)); }

std::optional<int> OptionValue::frame() const {
  const int frame = integer(-1, limits::frame_number);
  return frame < 0 ? std::nullopt : std::optional(frame);
}

Gamma OptionValue::gamma() const {
  if (same_letters(text, "bt709")) return Gamma::bt709();
  if (same_letters(text, "bt2020")) return Gamma::bt2020();
  return same_letters(text, "sRGB") ? Gamma::srgb() : Gamma::power(static_cast<float>(number(0.01, 100)));
}

std::string OptionValue::file_or(std::string_view usual) const {
  const std::optional<bool> on = to_bool(text);
  return std::string(!on ? text : *on ? usual : "");
}

std::optional<double> to_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::optional<bool> to_bool(std::string_view text) {
  for (const std::string_view word : {"on", "true", "yes"}) {
    if (same_letters(text, word)) return true;
  }
  for (const std::string_view word : {"off", "false", "no"}) {
    if (same_letters(text, word)) return false;
  }
  const std::optional<double> number = to_number(text);
  return number ? std::optional(*number != 0) : std::nullopt;
}

bool same_letters(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

}  // namespace sdl
