#pragma once

#include "core/math/box.h"
#include "geometry/hit.h"
#include "geometry/shapes/outline.h"
#include "geometry/shapes/ray_spans.h"

namespace sdl {

/// An outline in x and z, swept along y.
struct Prism {
  static constexpr bool finds_locals = true;
  static constexpr bool resumes_anywhere = true;

  Outline section;
  double bottom;
  double top;
  bool conic = false;  ///< The section is scaled by y.
  bool open = false;

  SDL_KERNEL Box3 bounds() const;
  SDL_KERNEL bool contains(const Vec3& point) const;
  /// Each hit carries `label` in `local.y`, for a shape that is made of prisms.
  SDL_LARGE_KERNEL void for_each_hit(const Ray& ray, HitSink& sink, double label = 0) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const;

  bool searches_packets() const { return !section.pieces.empty(); }
  void find_first_crossings(const RaySpans<>& rays, FirstCrossings& found, double label = 0) const;
};

}  // namespace sdl
