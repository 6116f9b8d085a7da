#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/bezier.h"

namespace sdl {

/// A scalable font. Lengths are in ems. Failures throw `InputError`.
class Font {
 public:
  struct Glyph {
    std::vector<Cubic<Vec2>> curves;  ///< Unhinted, closed, and filled by the non-zero rule.
    double left_bearing;
    double advance;
  };

  explicit Font(const std::string& path);
  ~Font();

  /// The glyphs' numbers for UTF-8 text. A character that the font lacks gives 0, its own sign for that.
  std::vector<unsigned> glyphs_of(std::string_view text) const;
  Glyph glyph(unsigned number);
  double kerning(unsigned left, unsigned right) const;

 private:
  struct Face;
  std::unique_ptr<Face> face_;
};

struct InstalledFont {
  std::string path;
  bool is_substitute;  ///< It is of another family than the one asked for.
};

/// The system's nearest match for a font family, if any scalable font is installed.
std::optional<InstalledFont> installed_font_like(const std::string& family);

}  // namespace sdl
