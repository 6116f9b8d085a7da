#pragma once

#include "core/math/box.h"
#include "geometry/hit.h"

namespace sdl {

/// An egg: a sphere at the origin and another centred on its top, joined by an arc that is turned about the y
/// axis and touches both.
struct Ovus {
  double bottom_radius;
  double top_radius;
  double arc_radius;
  Vec2 arc_centre;  ///< As a distance from the axis, which is negative, and a height.

  /// `top_radius` must be less than twice `bottom_radius`.
  static Ovus of(double bottom_radius, double top_radius);

  SDL_KERNEL Box3 bounds() const;
  SDL_KERNEL bool contains(const Vec3& point) const;
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const;
  SDL_KERNEL Vec2 uv_at(const Vec3& point, const Hit& hit) const;
};

}  // namespace sdl
