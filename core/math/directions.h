#pragma once

#include "core/math/circle.h"

namespace sdl {

/// The unit vector at that cosine from +z, `turn` of the way around it.
SDL_KERNEL inline Vec3 around_pole(double cosine, double turn) {
  const double sine = std::sqrt(std::max(0.0, 1 - square(cosine)));
  const Vec2 side = on_circle(turn);
  // One Newton step makes the length exact to double precision.
  return {side * (sine * (1.5 - 0.5 * dot(side, side))), cosine};
}

}  // namespace sdl
