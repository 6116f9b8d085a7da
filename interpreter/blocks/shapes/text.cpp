#include "geometry/shapes/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "core/error.h"
#include "interpreter/blocks/scene_builder.h"
#include "interpreter/blocks/shapes/curves.h"
#include "interpreter/evaluator/evaluator.h"
#include "interpreter/evaluator/extensions.h"
#include "io/font.h"
#include "scene/scene.h"

namespace sdl {
namespace {

/// A font, and the glyphs that texts have used so far.
class Typeface {
 public:
  explicit Typeface(const std::string& path) : font_(Font::open(path)) {}

  /// The first glyph's outline starts at x = 0. `spacing` is added after each.
  std::vector<Text::Letter> set(Arena& arena, std::string_view text, const Vec2& spacing) {
    const std::vector<Font::Character> characters = font_->characters_of(text);
    std::vector<Text::Letter> letters;
    Vec2 pen(0);
    for (std::size_t i = 0; i < characters.size(); ++i) {
      const Glyph& next = glyph(arena, characters[i].glyph);
      pen.x += i == 0 ? -next.left_bearing : font_->kerning(characters[i - 1].glyph, characters[i].glyph);
      letters.push_back({next.outline, Vec3(pen, 0)});
      pen += spacing + Vec2(next.advance, 0);
    }
    return letters;
  }

  /// The first few characters of `text` that the font lacks, as in "U+00E9, U+4E2D".
  std::string lacking(Arena& arena, std::string_view text) {
    constexpr std::size_t most_named = 8;
    std::vector<std::uint32_t> codes;
    for (const auto [code, number] : font_->characters_of(text)) {
      if (number != 0 || std::count(codes.begin(), codes.end(), code) > 0) continue;
      // Where the font's sign for a missing glyph is blank, it serves as a space.
      if (code == ' ' && glyph(arena, 0).outline->pieces.empty()) continue;
      if (codes.size() == most_named) return fmt::format("U+{:04X} and more", fmt::join(codes, ", U+"));
      codes.push_back(code);
    }
    return codes.empty() ? "" : fmt::format("U+{:04X}", fmt::join(codes, ", U+"));
  }

 private:
  struct Glyph {
    const Outline* outline = nullptr;
    double left_bearing;
    double advance;
  };

  const Glyph& glyph(Arena& arena, unsigned number) {
    Glyph& known = glyphs_[number];
    if (known.outline == nullptr) {
      const Font::Glyph read = font_->glyph(number);
      known = {arena.make(Outline::of(arena, read.curves, {.fill = Outline::Fill::NonZero})),
               read.left_bearing, read.advance};
    }
    return known;
  }

  std::unique_ptr<Font> font_;
  std::unordered_map<unsigned, Glyph> glyphs_;
};

struct Typefaces {
  std::unordered_map<std::string, Typeface> by_path;
  /// By the file that asks and the name. Looking for a font that is missing reads whole folders.
  std::map<std::pair<std::uint32_t, std::string>, std::string> paths;
};

std::string read_font_name(Reader& in) {
  if (in.accept(Keyword::ttf)) return in.read_file_name();
  if (!in.accept(Keyword::internal)) {
    constexpr Keyword sources[]{Keyword::ttf, Keyword::internal};
    in.fail_expected("'ttf' or 'internal'", sources);
  }
  constexpr std::array built_in{"povlogo.ttf", "timrom.ttf", "cyrvetic.ttf", "crystal.ttf"};
  const auto number = static_cast<std::size_t>(in.read_int());
  return built_in[number < built_in.size() ? number : 0];
}

std::string find_font(Reader& in, const std::string& name, Location at) {
  if (const auto path =
          in.look_for_file(with_extension(in.evaluator(), name, at, {".ttf", ".ttc", ".otf"}), at))
    return *path;
  const std::optional<InstalledFont> font = installed_font_like(name);
  if (!font) in.fail(at, fmt::format("cannot find the font '{}', and no other is installed", name));
  if (font->is_substitute)
    in.warn(at, fmt::format("cannot find the font '{}'; using '{}'", name, font->path));
  in.evaluator().request.announce(font->path, FileUse::Read);
  return font->path;
}

void skip_cmap(Reader& in) {
  Block block(in, Keyword::cmap);
  in.warn(block.location(), "'cmap' is ignored; the font's Unicode table is used");
  in.read_int();
  in.skip_comma();
  in.read_int();
  if (in.accept(Keyword::charset) && !in.accept(Keyword::utf8)) in.read_int();
  block.close();
  in.skip_comma();
}

}  // namespace

Object read_text(Reader& in) {
  Block block(in, Keyword::text);
  const Location font_at = in.location();
  const std::string name = read_font_name(in);
  in.skip_comma();
  if (in.accept(Keyword::cmap)) skip_cmap(in);
  const std::string text = in.read_string();
  std::string& path = in.builder().shared<Typefaces>().paths[{font_at.file, name}];
  if (path.empty()) path = find_font(in, name, font_at);
  const double thickness = read_size(in);
  // As in POV-Ray, the offset's z has no effect.
  const Vec2 spacing(read_place(in));

  std::vector<Text::Letter> letters;
  std::string lacking;
  try {
    Typeface& typeface = in.builder().shared<Typefaces>().by_path.try_emplace(path, path).first->second;
    letters = typeface.set(in.scene().arena, text, spacing);
    lacking = typeface.lacking(in.scene().arena, text);
  } catch (const InputError& error) {
    in.fail(font_at, error.what());
  }
  if (!lacking.empty())
    in.warn(block.location(), fmt::format("the font '{}' has no glyph for {}", path, lacking));
  Object object = read_modifiers(block);
  return with_shape(in, block, std::move(object), Text::of(in.arena(), std::move(letters), thickness));
}

}  // namespace sdl
