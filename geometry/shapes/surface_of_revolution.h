#pragma once

#include <span>

#include "core/math/bezier.h"
#include "core/math/box.h"
#include "geometry/hit.h"

namespace sdl {

class Arena;

/// A solid about the y axis whose squared radius is a piecewise cubic function of height.
struct SurfaceOfRevolution {
  struct Segment {
    double bottom;
    double top;
    PowerSeries<3> radius_squared;  ///< By the height above `bottom`.
  };

  std::span<const Segment> segments;  ///< From the bottom up.
  double widest;
  bool open;

  /// Each point is a radius and a height. The first and last only give slopes; the others must rise.
  static SurfaceOfRevolution through(Arena& arena, std::span<const Vec2> points, bool open);

  SDL_KERNEL Box3 bounds() const {
    return {{-widest, segments.front().bottom, -widest}, {widest, segments.back().top, widest}};
  }
  SDL_KERNEL bool contains(const Vec3& point) const;
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const;
  SDL_KERNEL Vec2 uv_at(const Vec3& point, const Hit& hit) const;
};

}  // namespace sdl
