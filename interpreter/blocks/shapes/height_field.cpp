#include "geometry/shapes/height_field.h"

#include <fmt/format.h>

#include "interpreter/blocks/materials.h"
#include "interpreter/blocks/shapes/meshes.h"
#include "io/image.h"

namespace sdl {
namespace {

/// POV-Ray reads these levels of an 8-bit grey PNG one too low, which shows as the grain of its terrains.
constexpr std::array<std::uint8_t, 256> png_grey_levels = [] {
  std::array<std::uint8_t, 256> levels{};
  for (int level = 0; level < 256; ++level) levels[level] = level;
  for (const int level : {3,   5,   6,   10,  12,  20,  23,  24,  25,  29,  31,  35,  40,  43,  45,  46,  48,
                          50,  51,  53,  55,  58,  61,  62,  70,  75,  80,  85,  86,  90,  92,  95,  96,  100,
                          102, 105, 106, 109, 110, 111, 116, 117, 121, 122, 124, 127, 140, 145, 150, 157, 160,
                          170, 172, 177, 180, 184, 187, 190, 192, 197, 199, 200, 204, 207, 210, 211, 212, 217,
                          218, 220, 221, 222, 227, 231, 232, 234, 235, 237, 241, 242, 244, 247, 248, 254}) {
    --levels[level];
  }
  return levels;
}();

std::uint16_t level_of_bytes(const ImageFile& image, const std::uint8_t* pixel) {
  if (!image.palette.empty()) return 256 * pixel[0];
  if (image.channels >= 3) return 256 * pixel[0] + pixel[1];
  return 257 * (image.format == ImageFile::Format::Png ? png_grey_levels[pixel[0]] : pixel[0]);
}

template <class Sample>
float grey_of(const ImageFile& image, const Sample* pixel) {
  return image.channels >= 3 ? grey(Rgb(pixel[0], pixel[1], pixel[2])) : pixel[0];
}

std::uint16_t level_of(const ImageFile& image, std::size_t pixel) {
  const std::size_t first = pixel * image.channels;
  if (!image.samples8.empty()) return level_of_bytes(image, &image.samples8[first]);
  const float level = image.samples16.empty() ? 65535 * grey_of(image, &image.samples_float[first])
                                              : grey_of(image, &image.samples16[first]);
  return level > 0 ? static_cast<std::uint16_t>(std::min(level, 65535.0F)) : 0;
}

HeightField read_heights(Reader& in) {
  const Location at = in.location();
  // Such a file holds the high bytes in its left half, and the low bytes in its right.
  const bool is_pot = in.peek_keyword() == Keyword::pot;
  const std::shared_ptr<const ImageFile> image = read_image_samples(in);
  HeightField field{.width = is_pot ? image->width / 2 : image->width, .depth = image->height};
  if (field.width < 2 || field.depth < 2) {
    in.fail(at, fmt::format("a height field needs at least 2 by 2 points, found {} by {}", field.width,
                            field.depth));
  }
  std::vector<std::uint16_t> heights;
  heights.reserve(static_cast<std::size_t>(field.width) * field.depth);
  for (int row = field.depth - 1; row >= 0; --row) {
    const std::size_t first = static_cast<std::size_t>(row) * image->width;
    for (std::size_t pixel = first; pixel < first + field.width; ++pixel) {
      heights.push_back(level_of(*image, pixel) + (is_pot ? level_of(*image, pixel + field.width) / 256 : 0));
    }
  }
  field.heights = in.arena().adopt(std::move(heights));
  return field;
}

const Items<HeightField> height_field_items{
    {Keyword::smooth, [](Reader& in, HeightField& field) { field.smooth = in.read_switch(); }},
    {Keyword::water_level,
     [](Reader& in, HeightField& field) {
       field.water_level = in.read_float();
       if (in.version() < 2) field.water_level /= 256;
     }},
    {Keyword::hierarchy, [](Reader& in, HeightField&) { in.read_switch(); }},
};

}  // namespace

Object read_height_field(Reader& in) {
  Block block(in, Keyword::height_field);
  HeightField field = read_heights(in);
  Object object = read_modifiers(block, height_field_items.into(field));
  field.build(in.arena());
  if (field.box.empty()) {
    in.warn(block.location(), "this height field is left out: all of it is below its water_level");
    return nothing();
  }
  return with_shape(in, block, std::move(object), field);
}

}  // namespace sdl
