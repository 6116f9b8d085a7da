#pragma once

#include "core/math/vector.h"

namespace sdl {

/// In world space the direction is a unit vector. In a shape's own space it is not, so that a distance `t`
/// names the same point in both.
struct Ray {
  Vec3 origin;
  Vec3 direction;
  double time = 0;

  SDL_KERNEL Vec3 at(double t) const { return origin + t * direction; }
};

/// A stretch of a ray.
struct Interval {
  double from;
  double to;

  SDL_KERNEL bool empty() const { return !(from <= to); }
};

}  // namespace sdl
