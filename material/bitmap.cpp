#include "material/bitmap.h"

#include "core/math/interpolation.h"
#include "core/memory/arena.h"
#include "material/warp.h"

namespace sdl {
namespace {

template <class Sample, class Decode>
SDL_KERNEL Color color_of(const Pixels& pixels, const Sample* pixel, float opaque, Decode decode) {
  Color color;
  color.rgb =
      pixels.channels < 3 ? Rgb(decode(pixel[0])) : Rgb(decode(pixel[0]), decode(pixel[1]), decode(pixel[2]));
  if (pixels.has_alpha()) color.transmit = 1 - static_cast<float>(pixel[pixels.channels - 1]) / opaque;
  return color;
}

SDL_KERNEL std::size_t first_sample(const Pixels& pixels, int column, int row) {
  return (static_cast<std::size_t>(row) * pixels.width + column) * pixels.channels;
}

SDL_KERNEL int inside(int index, int size, bool once) {
  if (index >= 0 && index < size) return index;
  return once ? std::clamp(index, 0, size - 1) : (index % size + size) % size;
}

/// Blends what `read(column, row)` gives for the pixels around a position.
template <class Read>
SDL_KERNEL auto interpolate(const Bitmap& bitmap, const Vec2& position, Read read) {
  const bool nearest = bitmap.interpolation == Bitmap::Interpolation::None;
  const Vec2 from_centre = nearest ? position : position - 0.5;
  const Vec2 corner = floor(from_centre);
  const auto pixel = [&](int right, int down) {
    return read(inside(static_cast<int>(corner.x) + right, bitmap.pixels.width, bitmap.once),
                inside(static_cast<int>(corner.y) + down, bitmap.pixels.height, bitmap.once));
  };
  if (nearest) return pixel(0, 0);

  const Vec2f past(from_centre - corner);
  const auto separably = [&](const auto& across, const auto& along) {
    return along.sum([&](int down) { return across.sum([&](int right) { return pixel(right, down); }); });
  };
  if (bitmap.interpolation == Bitmap::Interpolation::Bilinear) {
    return separably(linear_weights(past.x), linear_weights(past.y));
  }
  if (bitmap.interpolation == Bitmap::Interpolation::Bicubic) {
    return separably(cubic_weights(past.x), cubic_weights(past.y));
  }
  decltype(pixel(0, 0)) sum{};
  float total = 0;
  for (const int down : {0, 1}) {
    for (const int right : {0, 1}) {
      const Vec2f away = past - Vec2f(right, down);
      const float weight = 1 / std::max(dot(away, away), 1e-12F);
      sum = sum + pixel(right, down) * weight;
      total += weight;
    }
  }
  return sum * (1 / total);
}

SDL_KERNEL Vec2 project(Bitmap::Projection projection, const Vec3& point) {
  switch (projection) {
    case Bitmap::Projection::Spherical: return MappingWarp{MappingWarp::Onto::Sphere}.unwrap(point);
    case Bitmap::Projection::Cylindrical: return MappingWarp{MappingWarp::Onto::Cylinder}.unwrap(point);
    case Bitmap::Projection::Toroidal: return MappingWarp{MappingWarp::Onto::Torus}.unwrap(point);
    case Bitmap::Projection::Angular: {
      const double aside = length(Vec2(point));
      const Vec2 toward = aside > 0 ? Vec2(point) / aside : Vec2(1, 0);
      return 0.5 + toward * (std::atan2(aside, point.z) / (2 * pi));
    }
    case Bitmap::Projection::Planar: break;
  }
  return point;
}

}  // namespace

void Pixels::set_palette(Arena& arena, std::vector<Color> colors) {
  colors.resize(256);
  clear_palette = std::any_of(colors.begin(), colors.end(),
                              [](const Color& color) { return color.filter != 0 || color.transmit != 0; });
  palette = arena.intern_list(std::move(colors));
}

SDL_KERNEL Color Pixels::color(int column, int row) const {
  const std::size_t first = first_sample(*this, column, row);
  const auto level = [&](unsigned sample) { return levels[sample]; };
  if (!palette.empty()) return palette[samples8[first]];
  if (samples8 != nullptr) return color_of(*this, samples8 + first, 255, level);
  if (samples16 != nullptr) return color_of(*this, samples16 + first, 65535, level);
  return color_of(*this, samples_float + first, 1, [](float sample) { return sample; });
}

SDL_KERNEL float Pixels::index(int column, int row) const {
  if (!palette.empty()) return samples8[first_sample(*this, column, row)];
  return 255 * color(column, row).rgb.r;
}

SDL_KERNEL std::optional<Vec2> Bitmap::position_of(const Vec3& point) const {
  const auto is_cut = [&](const Vec2& uv) {
    return once && !(uv.x >= 0 && uv.x <= 1 && uv.y >= 0 && uv.y <= 1);
  };
  Vec2 uv = project(projection, point);
  if (is_cut(uv)) return std::nullopt;
  if (repeats != Vec2f(1) || shift != Vec2f(0)) {
    uv = Vec2(fraction(uv.x + 1e-10), fraction(uv.y + 1e-10)) * Vec2(repeats) + Vec2(shift);
    if (is_cut(uv)) return std::nullopt;
  }
  // The nudge puts a face that lies in the plane x = 0 or y = 0 wholly inside the image.
  const Vec2 unit{fraction(uv.x + 1e-10), fraction(-uv.y - 1e-10)};
  if (std::isnan(unit.x + unit.y)) return std::nullopt;
  return unit * Vec2(pixels.width, pixels.height);
}

SDL_KERNEL Color Bitmap::color(const Vec2& position) const {
  Color color = interpolate(*this, position, [&](int column, int row) { return pixels.color(column, row); });
  if (premultiplied && color.transmit < 1) color.rgb /= 1 - color.transmit;
  return color;
}

SDL_KERNEL float Bitmap::whole_index(const Vec2& position) const {
  const float index =
      interpolate(*this, position, [&](int column, int row) { return pixels.index(column, row); });
  // The margin undoes the rounding of a level that was divided by 255.
  return std::floor(index + 1e-4F);
}

}  // namespace sdl
