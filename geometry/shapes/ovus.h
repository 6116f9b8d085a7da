#pragma once

#include "core/math/box.h"
#include "geometry/hit.h"

namespace sdl {

/// An egg: a sphere at the origin and another above it, joined by an arc that is turned about the y
/// axis and touches both.
struct Ovus {
  double bottom_radius;
  double top_radius;
  double top_height;  ///< Of that sphere's centre.
  double arc_radius;
  Vec2 arc_centre;             ///< As a distance from the axis, which is negative, and a height.
  bool maps_by_parts = false;  ///< Otherwise uv is that of a sphere, as before POV-Ray 3.8.

  /// Neither sphere may hold the other, and the arc's diameter must be at least the egg's height.
  static Ovus of(double bottom_radius, double top_radius, double top_height, double arc_radius);

  SDL_KERNEL Box3 bounds() const;
  SDL_KERNEL bool contains(const Vec3& point) const;
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const;
  SDL_KERNEL Vec2 uv_at(const Vec3& point, const Hit& hit) const;
};

}  // namespace sdl
