#pragma once

#include <glm/vec4.hpp>

#include "core/math/bezier.h"
#include "geometry/bvh/bvh.h"
#include "geometry/hit.h"

namespace sdl {

/// The space that a sphere passes through as it moves and changes size. It has no surfaces inside.
struct SphereSweep {
  /// A centre, and a radius in `w`.
  using Ball = glm::dvec4;

  /// A part of the path that hardly bends.
  struct Piece {
    Cubic<Ball> path;
    bool straight;
  };

  std::span<const Piece> pieces;
  Bvh tree;
  Box3 extent;

  static SphereSweep along(Arena& arena, std::span<const Cubic<Ball>> paths);

  SDL_KERNEL Box3 bounds() const { return extent; }
  SDL_KERNEL bool contains(const Vec3& point) const;
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const;
};

}  // namespace sdl
