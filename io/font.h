#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/math/bezier.h"

namespace sdl {

/// A scalable font. Lengths are in ems. Failures throw `InputError`.
class Font {
 public:
  struct Glyph {
    std::vector<Cubic<Vec2>> curves;  ///< Unhinted, closed, and filled by the non-zero rule.
    double left_bearing;
    double advance;
  };

  static std::unique_ptr<Font> open(const std::string& path);
  virtual ~Font() = default;

  struct Character {
    std::uint32_t code;
    unsigned glyph;  ///< 0, the font's own sign for that, if it lacks the character.
  };

  /// Of UTF-8 text.
  virtual std::vector<Character> characters_of(std::string_view text) const = 0;
  virtual Glyph glyph(unsigned number) = 0;
  virtual double kerning(unsigned left, unsigned right) const = 0;
};

struct InstalledFont {
  std::string path;
  bool is_substitute;  ///< It is not the file, and not of the family, that was asked for.
};

/// The installed font that has this file name, with any ending, or else the nearest match for it as a family.
/// Empty if no scalable font is installed.
std::optional<InstalledFont> installed_font_like(const std::string& name);

/// FreeType and Fontconfig bring five more libraries with them.
struct FontsModule {
  static constexpr std::string_view module_name = "fonts";
  std::unique_ptr<Font> (*open)(const std::string& path, std::string bytes);
  std::optional<InstalledFont> (*installed_font_like)(const std::string& name);
};

}  // namespace sdl
