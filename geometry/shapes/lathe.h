#pragma once

#include "core/math/box.h"
#include "geometry/hit.h"
#include "geometry/shapes/outline.h"
#include "geometry/shapes/ray_spans.h"

namespace sdl {

/// A profile of radii and heights, turned about the y axis.
struct Lathe {
  static constexpr bool finds_locals = true;
  static constexpr bool resumes_anywhere = true;

  Outline profile;

  SDL_KERNEL Box3 bounds() const;
  SDL_KERNEL bool contains(const Vec3& point) const;
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const;
  SDL_KERNEL Vec2 uv_at(const Vec3& point, const Hit& hit) const;

  bool searches_packets() const { return !profile.pieces.empty(); }
  void find_first_crossings(const RaySpans<>& rays, FirstCrossings& found) const;
};

}  // namespace sdl
