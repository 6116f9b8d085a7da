#include "interpreter/blocks/materials/images.h"

#include <fmt/format.h>

#include <map>

#include "core/error.h"
#include "interpreter/blocks/materials.h"
#include "interpreter/blocks/materials/image_sources.h"
#include "interpreter/blocks/materials/maps.h"
#include "interpreter/blocks/scene_builder.h"
#include "interpreter/evaluator/extensions.h"
#include "io/density_grid.h"
#include "scene/scene.h"

namespace sdl {
namespace {

void read_map_type(Reader& in, Bitmap& bitmap) {
  const Location at = in.location();
  const int type = in.read_int();
  if (type < 0 || (type > 2 && type != 5 && type != 7)) {
    in.fail(at, "'map_type' must be 0 (planar), 1 (spherical), 2 (cylindrical), 5 (toroidal) or 7 (angular)");
  }
  bitmap.projection = Bitmap::Projection(type);
}

const Items<Bitmap>& bitmap_items() {
  static const Items<Bitmap> items{
      {Keyword::once, [](Reader&, Bitmap& b) { b.once = true; }},
      {Keyword::map_type, read_map_type},
      {Keyword::interpolate,
       [](Reader& in, Bitmap& b) {
         const int type = read_int_within(in, Keyword::interpolate, 0, 4);
         b.interpolation = Bitmap::Interpolation(type == 1 ? 0 : type);
       }},
      {Keyword::repeat, [](Reader& in, Bitmap& b) { b.repeats = in.read_uv(); }},
      {Keyword::offset, [](Reader& in, Bitmap& b) { b.shift = -in.read_uv(); }},
      // These choose something only in a bump map.
      {Keyword::use_color, [](Reader&, Bitmap&) {}},
      {Keyword::use_colour, [](Reader&, Bitmap&) {}},
      {Keyword::use_index, [](Reader&, Bitmap&) {}},
  };
  return items;
}

/// The image that opens a block. Old scenes put modifiers before it too.
Bitmap read_bitmap(Reader& in, Block& block, ImageUse use) {
  Bitmap early;
  while (block.read_item(bitmap_items().into(early))) {
  }
  if (in.at_numbers()) {
    in.warn(in.location(), "an orientation or a map type before the image is ignored; use 'map_type'");
    in.read_numbers();
  }
  const Bitmap image = bitmap_of(in, read_image_source(in), use);
  early.pixels = image.pixels;
  early.premultiplied = image.premultiplied;
  return early;
}

struct ImageMapDraft {
  ImageMap map;
  std::vector<Color> palette;
};

template <float Color::*Channel, float ImageMap::*Added>
void read_transparency(Reader& in, ImageMapDraft& draft) {
  const Location at = in.location();
  if (in.accept(Keyword::all)) {
    const auto amount = static_cast<float>(in.read_float());
    draft.map.scales_by_alpha = in.version() >= 3.8;
    if (draft.palette.empty()) draft.map.*Added = amount;
    for (std::size_t i = 0; i < draft.palette.size(); ++i) {
      const Color stored = draft.map.scales_by_alpha ? draft.map.bitmap.pixels.palette[i] : Color{};
      draft.palette[i].*Channel = stored.*Channel + amount * (1 - stored.transmit);
    }
    return;
  }
  const std::size_t index = in.read_int();
  if (draft.palette.empty()) in.fail(at, "this image has no palette, so only 'all' of it can be made clear");
  if (index >= draft.palette.size()) in.fail(at, "a palette index must be from 0 to 255");
  in.skip_comma();
  draft.palette[index].*Channel = static_cast<float>(in.read_float());
}

DensityFile load_density_file(Reader& in, const std::string& path, Location at) {
  DensityGrid grid;
  try {
    grid = read_density_grid(path);
  } catch (const InputError& error) {
    in.fail(at, error.what());
  }
  const auto [least, most] = std::minmax_element(grid.samples.begin(), grid.samples.end());
  // Arithmetic that was meant to stay within the range may leave it by round-off.
  constexpr float slack = 1e-5F;
  if (*least < -slack || *most > 1 + slack) {
    in.warn(at, fmt::format("the values in '{}' run from {:g} to {:g}; those outside 0 to 1 are clamped",
                            path, *least, *most));
  }
  for (float& sample : grid.samples) sample = std::clamp(sample, 0.0F, 1.0F);
  return {grid.size, in.arena().adopt(std::move(grid.samples)).data()};
}

struct DensityFiles {
  std::map<std::string, DensityFile> by_path;
};

}  // namespace

ImageMap read_image_map(Reader& in) {
  constexpr auto read_filter = read_transparency<&Color::filter, &ImageMap::added_filter>;
  static const Items<ImageMapDraft> items{
      {Keyword::filter, read_filter},
      {Keyword::alpha, read_filter},
      {Keyword::transmit, read_transparency<&Color::transmit, &ImageMap::added_transmit>},
  };
  Block block(in, Keyword::image_map);
  ImageMapDraft draft{{read_bitmap(in, block, ImageUse::Colors)}};
  Pixels& pixels = draft.map.bitmap.pixels;
  draft.palette.assign(pixels.palette.begin(), pixels.palette.end());
  block.read_to_end(items.into(draft), bitmap_items().into(draft.map.bitmap));
  if (!draft.palette.empty()) pixels.set_palette(in.arena(), std::move(draft.palette));
  return draft.map;
}

ImagePattern read_image_pattern(Reader& in) {
  static const Items<ImagePattern> items{
      {Keyword::use_alpha, [](Reader&, ImagePattern& p) { p.use_alpha = true; }}};
  Block block(in, Keyword::image_pattern);
  ImagePattern pattern{read_bitmap(in, block, ImageUse::Data)};
  block.read_to_end(items.into(pattern), bitmap_items().into(pattern.bitmap));
  return pattern;
}

BumpMap read_bump_map(Reader& in, float& amount) {
  struct Draft {
    BumpMap map;
    float& amount;
  };
  constexpr auto use_color = [](Reader&, Draft& d) { d.map.use_index = false; };
  static const Items<Draft> items{
      {Keyword::bump_size, [](Reader& in, Draft& d) { d.amount = in.read_float(); }},
      {Keyword::use_index, [](Reader&, Draft& d) { d.map.use_index = true; }},
      {Keyword::use_color, use_color},
      {Keyword::use_colour, use_color},
  };
  Block block(in, Keyword::bump_map);
  Draft draft{{read_bitmap(in, block, ImageUse::Data)}, amount};
  block.read_to_end(items.into(draft), bitmap_items().into(draft.map.bitmap));
  return draft.map;
}

MaterialMap read_material_image(Reader& in, Block& block) {
  MaterialMap map{read_bitmap(in, block, ImageUse::Data)};
  while (block.read_item(bitmap_items().into(map.bitmap))) {
  }
  return map;
}

DensityFile read_density_file(Reader& in) {
  if (!in.accept(Keyword::df3) && !in.at_string())
    in.fail_expected("'df3', or the name of a df3 or .npy file");
  const Location at = in.location();
  const std::string name = in.read_file_name();
  const std::string path = in.find_file(with_extension(in.evaluator(), name, at, {".df3", ".npy"}), at);
  DensityFile& file = in.builder().shared<DensityFiles>().by_path[path];
  const ArenaChoice lasting(in.builder(), in.scene().arena);
  if (file.samples == nullptr) file = load_density_file(in, path, at);
  return file;
}

}  // namespace sdl
