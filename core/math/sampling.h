#pragma once

#include "core/math/vector.h"

namespace sdl {

/// Maps the unit square onto the unit disc, keeping areas and neighbours (Shirley and Chiu).
SDL_KERNEL inline Vec2 square_to_disc(const Vec2& sample) {
  const Vec2 p = 2.0 * sample - 1.0;
  if (p.x == 0 && p.y == 0) return p;
  const bool wide = std::abs(p.x) > std::abs(p.y);
  const auto angle = static_cast<float>(wide ? pi / 4 * (p.y / p.x) : pi / 2 - pi / 4 * (p.x / p.y));
  return (wide ? p.x : p.y) * Vec2(std::cos(angle), std::sin(angle));
}

/// A unit direction around +z, with density cos θ / π.
SDL_KERNEL inline Vec3 square_to_cosine_hemisphere(const Vec2& sample) {
  const Vec2 disc = square_to_disc(sample);
  return {disc, std::sqrt(std::max(0.0, 1 - dot(disc, disc)))};
}

/// Point `index` of an additive sequence that covers the unit square evenly at every length.
SDL_KERNEL inline Vec2 spread_point(int index, const Vec2& shift) {
  constexpr double plastic = 1.32471795724474602596;
  return fract(shift + static_cast<double>(index) * Vec2(1 / plastic, 1 / (plastic * plastic)));
}

/// The same on a line.
SDL_KERNEL inline double spread_number(int index, double shift) {
  return fraction(shift + index * (std::numbers::phi - 1));
}

}  // namespace sdl
