#pragma once

#include "core/corner_list.h"
#include "geometry/bvh/bvh.h"
#include "geometry/hit.h"
#include "geometry/shapes/ray_spans.h"

namespace sdl {

/// A tree over triangles, with a copy of their corners packed so that a leaf is tested in one SIMD step.
struct TriangleTree {
  Bvh tree;
  const float* leaves = nullptr;  ///< Laid out as `TriangleLeaf` says.

  /// Leaves out faces that have no area, or a corner that is not finite.
  static TriangleTree over(Arena& arena, std::span<const Vec3f> positions,
                           std::span<const IndexTriple> faces);

  /// A hit's `part` is the face's number, and `local` the weights of its second and third corners.
  SDL_LARGE_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  /// For triangles whose corners are relative to `origin`.
  void find_first_crossings(const RaySpans<>& rays, const Vec3& origin, FirstCrossings& found) const;
  SDL_KERNEL bool is_crossed_odd_times(const Ray& ray) const;
};

}  // namespace sdl
