#pragma once

#include "core/math/box.h"
#include "geometry/hit.h"
#include "geometry/shapes/ray_spans.h"
#include "geometry/shapes/shape_points.h"

namespace sdl {

/// Where (|x|^p + |y|^p)^(q/p) + |z|^q is below 1. The language's exponents e and n give p = 2/e and q = 2/n.
struct Superellipsoid {
  static constexpr bool resumes_anywhere = true;

  double around;  ///< p.
  double along;   ///< q.

  SDL_KERNEL Box3 bounds() const { return {Vec3(-1), Vec3(1)}; }
  SDL_KERNEL bool contains(const Vec3& point) const;
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  SDL_KERNEL bool is_convex() const { return around >= 1 && along >= 1; }
  bool searches_packets() const { return true; }
  void find_first_crossings(const RaySpans<>& rays, FirstCrossings& crossings) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const;
  void find_surfaces(const ShapePoints<packet_size>& at, Packet<Surface>& surfaces) const;
};

}  // namespace sdl
