#pragma once

#include "core/math/circle.h"

namespace sdl {

/// Maps the unit square onto the unit disc, keeping areas and neighbours (Shirley and Chiu).
SDL_KERNEL inline Vec2 square_to_disc(const Vec2& sample) {
  const Vec2 p = 2.0 * sample - 1.0;
  const bool wide = std::abs(p.x) > std::abs(p.y);
  const double radius = wide ? double{p.x} : double{p.y};
  const double aside = wide ? double{p.y} : double{p.x};
  const Vec2 point = radius * on_arc(pi / 4 * aside / (radius != 0 ? radius : 1));
  return {wide ? double{point.x} : double{point.y}, wide ? double{point.y} : double{point.x}};
}

/// A unit direction around +z, with density cos θ / π.
SDL_KERNEL inline Vec3 square_to_cosine_hemisphere(const Vec2& sample) {
  const Vec2 disc = square_to_disc(sample);
  return {disc, std::sqrt(std::max(0.0, 1 - dot(disc, disc)))};
}

/// Point `index` of an additive sequence that covers the unit square evenly at every length.
SDL_KERNEL inline Vec2 spread_point(int index, const Vec2& shift) {
  constexpr double plastic = 1.32471795724474602596;
  return {fraction(shift.x + index * (1 / plastic)), fraction(shift.y + index * (1 / (plastic * plastic)))};
}

/// The same on a line.
SDL_KERNEL inline double spread_number(int index, double shift) {
  return fraction(shift + index * (std::numbers::phi - 1));
}

}  // namespace sdl
