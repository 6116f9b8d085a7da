#pragma once

#include "core/math/box.h"
#include "geometry/hit.h"
#include "geometry/shapes/outline.h"

namespace sdl {

/// A profile of radii and heights, turned about the y axis.
struct Lathe {
  Outline profile;

  SDL_KERNEL Box3 bounds() const;
  SDL_KERNEL bool contains(const Vec3& point) const;
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const;
  SDL_KERNEL Vec2 uv_at(const Vec3& point, const Hit& hit) const;
};

}  // namespace sdl
