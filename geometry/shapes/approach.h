#pragma once

#include "geometry/shapes/sphere.h"

namespace sdl {

/// Walks from `t`, which is outside a convex shape, to its surface: forward if `way` is 1, back if it is −1.
/// `touching_sphere(point)` shares the surface at the place nearest to the point. The distance to a convex
/// shape is convex, so Newton's steps never overshoot. Gives NaN for a miss.
template <class TouchingSphere>
SDL_KERNEL double approach(TouchingSphere touching_sphere, const Ray& ray, double t, double way,
                           double tolerance) {
  for (int turn = 0; turn < 64; ++turn) {
    const Vec3 point = ray.at(t);
    const Sphere sphere = touching_sphere(point);
    const Vec3 outward = point - sphere.centre;
    const double reach = length(outward);
    const double slope = dot(outward, ray.direction);
    if (!(way * slope < 0)) break;
    t -= (reach - sphere.radius) * reach / slope;
    if (reach - sphere.radius < tolerance) return t;
  }
  return std::numeric_limits<double>::quiet_NaN();
}

}  // namespace sdl
