#include "interpreter/blocks/materials/images.h"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <map>

#include "interpreter/blocks/materials.h"
#include "interpreter/blocks/materials/image_sources.h"
#include "interpreter/blocks/materials/maps.h"
#include "interpreter/blocks/scene_builder.h"
#include "interpreter/evaluator/extensions.h"
#include "scene/scene.h"

namespace sdl {
namespace {

void read_map_type(Reader& in, Bitmap& bitmap) {
  const Location at = in.location();
  const int type = in.read_int();
  if (type < 0 || (type > 2 && type != 5)) {
    in.fail(at, "'map_type' must be 0 (planar), 1 (spherical), 2 (cylindrical) or 5 (toroidal)");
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
    if (draft.palette.empty()) draft.map.*Added = amount;
    for (Color& color : draft.palette) color.*Channel = amount;
    return;
  }
  const std::size_t index = in.read_int();
  if (draft.palette.empty()) in.fail(at, "this image has no palette, so only 'all' of it can be made clear");
  if (index >= draft.palette.size()) in.fail(at, "a palette index must be from 0 to 255");
  in.skip_comma();
  draft.palette[index].*Channel = static_cast<float>(in.read_float());
}

/// Three big-endian 16-bit sizes, then samples of 1, 2 or 4 bytes each, as the file's length tells.
DensityFile load_density_file(Reader& in, const std::string& path, Location at) {
  std::ifstream stream(path, std::ios::binary);
  const auto next = [&](std::size_t bytes) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < bytes; ++i) value = value << 8 | (stream.rdbuf()->sbumpc() & 0xff);
    return value;
  };
  std::error_code error;
  const std::size_t length = std::filesystem::file_size(path, error);
  if (!stream || error || length < 6) in.fail(at, fmt::format("cannot read '{}' as a df3 file", path));
  const glm::ivec3 size{next(2), next(2), next(2)};
  const std::size_t count = static_cast<std::size_t>(size.x) * size.y * size.z;
  const std::size_t bytes = count == 0 ? 0 : (length - 6) / count;
  if ((bytes != 1 && bytes != 2 && bytes != 4) || count > limits::density_samples) {
    in.fail(at, fmt::format("'{}' claims {} x {} x {} samples, which {}", path, size.x, size.y, size.z,
                            bytes == 0 || count <= limits::density_samples ? "its length does not match"
                                                                           : "is too many"));
  }
  std::vector<float> samples(count);
  const double scale = 1 / (std::exp2(8.0 * bytes) - 1);
  for (float& sample : samples) sample = static_cast<float>(scale * next(bytes));
  return {size, in.arena().adopt(std::move(samples)).data()};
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
  in.expect(Keyword::df3);
  const Location at = in.location();
  const std::string name = in.read_file_name();
  const std::string path = in.find_file(with_extension(in.evaluator(), name, at, {".df3"}), at);
  DensityFile& file = in.builder().shared<DensityFiles>().by_path[path];
  const ArenaChoice lasting(in.builder(), in.scene().arena);
  if (file.samples == nullptr) file = load_density_file(in, path, at);
  return file;
}

Pigment uv_image_pigment(Reader& in, std::shared_ptr<const ImageFile> file) {
  ImageMap map{bitmap_of(in, {std::move(file)}, ImageUse::Colors)};
  map.bitmap.interpolation = Bitmap::Interpolation::Bilinear;
  PigmentPattern flat{{blank_pattern(in)}};
  flat.pattern.kind = in.arena().intern(map);
  return make_pigment(in.arena(), {uv_mapped(in, make_pigment(in.arena(), flat))});
}

Pigment uv_image_pigment(Reader& in, const std::string& path, Location at) {
  return uv_image_pigment(in, load_image(in, path, at));
}

}  // namespace sdl
