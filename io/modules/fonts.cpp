#include <fmt/format.h>
#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <freetype/ftoutln.h>

#include "core/error.h"
#include "io/font.h"

namespace sdl {
namespace {

template <auto release>
struct Releaser {
  void operator()(auto* handle) const { release(handle); }
};

template <class T, auto release>
using Owned = std::unique_ptr<T, Releaser<release>>;

/// Collects the curves of an outline as FreeType walks it.
struct Pen {
  /// FreeType puts the points that TrueType implies halfway between whole numbers, so units are halved first.
  static constexpr int extra_bits = 1;

  double units_per_em;
  Vec2 position{0};
  std::vector<Cubic<Vec2>> curves;

  Vec2 in_ems(const FT_Vector* point) const {
    return Vec2(point->x, point->y) / (units_per_em * (1 << extra_bits));
  }

  static int move(const FT_Vector* to, void* self) {
    Pen& pen = *static_cast<Pen*>(self);
    pen.position = pen.in_ems(to);
    return 0;
  }

  /// A line, a parabola or a cubic, by the number of points.
  template <class... Points>
  static int draw(void* self, Points... points) {
    Pen& pen = *static_cast<Pen*>(self);
    pen.curves.push_back(as_cubic(Bezier<Vec2, sizeof...(points)>{pen.position, pen.in_ems(points)...}));
    pen.position = pen.curves.back().back();
    return 0;
  }
};

constexpr FT_Outline_Funcs pen_strokes{
    .move_to = Pen::move,
    .line_to = [](auto* to, void* pen) { return Pen::draw(pen, to); },
    .conic_to = [](auto* control, auto* to, void* pen) { return Pen::draw(pen, control, to); },
    .cubic_to = [](auto* first, auto* second, auto* to,
                   void* pen) { return Pen::draw(pen, first, second, to); },
    .shift = Pen::extra_bits,
};

const FcChar8* as_fontconfig(const std::string& text) {
  return reinterpret_cast<const FcChar8*>(text.c_str());
}

/// Without its folders and its ending. Scenes from Windows name folders with backslashes.
std::string font_stem(const std::string& path) {
  const std::string file = path.substr(path.find_last_of("/\\") + 1);
  return file.substr(0, file.rfind('.'));
}

std::optional<std::string> installed_file(FcConfig* config, const std::string& name) {
  const std::string stem = font_stem(name);
  const FcFontSet* const fonts = FcConfigGetFonts(config, FcSetSystem);
  // A file with the very name comes first. The path settles the rest, since the set has no fixed order.
  std::optional<std::pair<bool, std::string>> best;
  for (int i = 0; fonts != nullptr && i < fonts->nfont; ++i) {
    FcBool outline = FcFalse;
    FcChar8* file = nullptr;
    FcPatternGetBool(fonts->fonts[i], FC_OUTLINE, 0, &outline);
    if (!outline || FcPatternGetString(fonts->fonts[i], FC_FILE, 0, &file) != FcResultMatch) continue;
    const std::string path = reinterpret_cast<const char*>(file);
    if (FcStrCmpIgnoreCase(as_fontconfig(font_stem(path)), as_fontconfig(stem)) != 0) continue;
    const std::pair candidate{!name.ends_with(path.substr(path.rfind('/') + 1)), path};
    if (!best || candidate < *best) best = candidate;
  }
  return best ? std::optional(best->second) : std::nullopt;
}

/// Like Fontconfig's own matching, this overlooks case and blanks, and knows all of a family's names.
bool is_of_family(FcPattern* font, std::string family) {
  std::erase(family, ' ');
  FcChar8* found = nullptr;
  for (int i = 0; FcPatternGetString(font, FC_FAMILY, i, &found) == FcResultMatch; ++i) {
    std::string known = reinterpret_cast<const char*>(found);
    std::erase(known, ' ');
    if (FcStrCmpIgnoreCase(as_fontconfig(known), as_fontconfig(family)) == 0) return true;
  }
  return false;
}

class FreeTypeFont final : public Font {
 public:
  FreeTypeFont(std::string path, std::string bytes);

  std::vector<Character> characters_of(std::string_view text) const override;
  Glyph glyph(unsigned number) override;
  double kerning(unsigned left, unsigned right) const override;

 private:
  std::string path_;
  std::string bytes_;  ///< Given a path, FreeType would also try files beside it, for a Macintosh font.
  Owned<FT_LibraryRec_, FT_Done_FreeType> library_;  ///< It owns the face.
  FT_Face face_ = nullptr;
};

FreeTypeFont::FreeTypeFont(std::string path, std::string bytes)
    : path_(std::move(path)), bytes_(std::move(bytes)) {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw InputError("FreeType could not be started");
  library_.reset(library);
  if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes_.data()), std::ssize(bytes_), 0,
                         &face_) != 0 ||
      !FT_IS_SCALABLE(face_) || face_->units_per_EM == 0) {
    throw InputError(fmt::format("'{}' is not a TrueType or OpenType font, or is damaged", path_));
  }
  // FreeType itself only ever picks a Unicode map, which symbol fonts and old fonts lack.
  if (face_->charmap == nullptr && face_->num_charmaps > 0)
    FT_Set_Charmap(face_, face_->charmaps[face_->num_charmaps - 1]);
}

std::vector<Font::Character> FreeTypeFont::characters_of(std::string_view text) const {
  constexpr FcChar32 symbol_page = 0xf000;
  const bool symbols = face_->charmap != nullptr && face_->charmap->encoding == FT_ENCODING_MS_SYMBOL;
  std::vector<Character> characters;
  while (!text.empty()) {
    const auto* const bytes = reinterpret_cast<const FcChar8*>(text.data());
    FcChar32 character = 0;
    text.remove_prefix(std::max(FcUtf8ToUcs4(bytes, &character, static_cast<int>(text.size())), 1));
    const unsigned number = FT_Get_Char_Index(face_, character);
    characters.push_back(
        {character, number == 0 && symbols ? FT_Get_Char_Index(face_, character | symbol_page) : number});
  }
  return characters;
}

Font::Glyph FreeTypeFont::glyph(unsigned number) {
  Pen pen{static_cast<double>(face_->units_per_EM)};
  const bool is_loaded =
      FT_Load_Glyph(face_, number, FT_LOAD_NO_SCALE) == 0 && face_->glyph->format == FT_GLYPH_FORMAT_OUTLINE;
  // No point ends more than one curve, so the pen never allocates, and nothing is thrown through FreeType.
  if (is_loaded) pen.curves.reserve(face_->glyph->outline.n_points);
  if (!is_loaded || FT_Outline_Decompose(&face_->glyph->outline, &pen_strokes, &pen) != 0) {
    throw InputError(fmt::format("glyph {} of the font '{}' is damaged", number, path_));
  }
  const FT_Glyph_Metrics& metrics = face_->glyph->metrics;
  return {std::move(pen.curves), static_cast<double>(metrics.horiBearingX) / pen.units_per_em,
          static_cast<double>(metrics.horiAdvance) / pen.units_per_em};
}

double FreeTypeFont::kerning(unsigned left, unsigned right) const {
  FT_Vector shift{};
  if (FT_Get_Kerning(face_, left, right, FT_KERNING_UNSCALED, &shift) != 0) return 0;
  return static_cast<double>(shift.x) / face_->units_per_EM;
}

std::optional<InstalledFont> find_installed(const std::string& name) {
  const std::string family = font_stem(name);
  const Owned<FcConfig, FcConfigDestroy> config(FcInitLoadConfigAndFonts());
  const Owned<FcPattern, FcPatternDestroy> wanted(FcPatternBuild(
      nullptr, FC_FAMILY, FcTypeString, family.c_str(), FC_SCALABLE, FcTypeBool, FcTrue, nullptr));
  if (!config || !wanted) return std::nullopt;
  if (const auto path = installed_file(config.get(), name)) return InstalledFont{*path, false};
  FcConfigSubstitute(config.get(), wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result = FcResultNoMatch;
  const Owned<FcPattern, FcPatternDestroy> match(FcFontMatch(config.get(), wanted.get(), &result));
  FcChar8* file = nullptr;
  if (!match || FcPatternGetString(match.get(), FC_FILE, 0, &file) != FcResultMatch) return std::nullopt;
  return InstalledFont{reinterpret_cast<const char*>(file), !is_of_family(match.get(), family)};
}

std::unique_ptr<Font> open_font(const std::string& path, std::string bytes) {
  return std::make_unique<FreeTypeFont>(path, std::move(bytes));
}

}  // namespace

extern "C" const FontsModule sdlrender_fonts{open_font, find_installed};

}  // namespace sdl
