#pragma once

#include "core/noise/lattice.h"
#include "material/bitmap.h"
#include "material/patterns/context.h"

// The four uses of an image in a texture.
namespace sdl {

struct ImagePattern {
  Bitmap bitmap;
  bool use_alpha = false;

  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const {
    const std::optional<Vec2> position = bitmap.position_of(p);
    if (!position) return 0;
    const Color color = bitmap.color(*position);
    if (!use_alpha) return saturate(grey(color.rgb));
    return saturate(bitmap.pixels.has_alpha() || !bitmap.pixels.palette.empty() ? color.transmit
                                                                                : color.rgb.r);
  }
};

/// Only for pigments.
struct ImageMap {
  Bitmap bitmap;
  float added_filter = 0;
  float added_transmit = 0;
  bool scales_by_alpha = false;  ///< What is added.

  bool opaque() const {
    return !bitmap.once && !bitmap.pixels.lets_light_through() && added_filter == 0 && added_transmit == 0;
  }

  SDL_KERNEL Color color(const Vec3& p) const {
    const std::optional<Vec2> position = bitmap.position_of(p);
    if (!position) return {Rgb(1), 0, 1};
    const Color stored = bitmap.color(*position);
    return stored + Color{Rgb(0), added_filter, added_transmit} * (scales_by_alpha ? 1 - stored.transmit : 1);
  }
};

/// Only for normals.
struct BumpMap {
  Bitmap bitmap;
  bool use_index = false;

  SDL_KERNEL Vec3 bend(const Vec3& normal, const Vec3& p, double amount) const {
    const std::optional<Vec2> position = bitmap.position_of(p);
    if (!position) return normal;
    const auto height = [&](double right, double down) {
      const Vec2 at = mod(*position + Vec2(right, down), Vec2(bitmap.pixels.width, bitmap.pixels.height));
      return amount * (use_index && !bitmap.pixels.palette.empty() ? bitmap.whole_index(at)
                                                                   : grey(bitmap.color(at).rgb));
    };
    const double left = height(-1, 1);
    const double right = height(1, 1);
    const Vec3 sideways{-normal.z, 0, normal.x};
    const Vec3 across = length_squared(sideways) < square(cell_nudge) ? Vec3(1, 0, 0) : normalize(sideways);
    return normal + 0.5 * (left - right) * across +
           (0.5 * (left + right) - height(0, 0)) * cross(across, normal);
  }
};

/// Only for textures.
struct MaterialMap {
  Bitmap bitmap;

  /// Which of `count` textures shows.
  SDL_KERNEL std::size_t pick(const Vec3& p, std::size_t count) const {
    const std::optional<Vec2> position = bitmap.position_of(p);
    const std::size_t index = position ? lattice_index(bitmap.whole_index(*position)) : 0;
    return index == count ? count - 1 : index % count;
  }
};

}  // namespace sdl
