#pragma once

#include "geometry/bvh/bvh.h"
#include "geometry/hit.h"

namespace sdl {

struct Painting;

/// Spheres of one radius that share a tree. A hit's `part` is the number of its point.
struct PointCloud {
  Vec3 origin{0};  ///< The centres are relative to this.
  double radius;
  Bvh tree;
  std::span<const Vec3f> centres;
  std::span<const std::uint32_t> order;  ///< The point of each item of the tree.
  const Painting* painting = nullptr;

  /// Leaves out the points that are not finite.
  static PointCloud of(Arena& arena, std::span<const Vec3> points, double radius);

  SDL_KERNEL Box3 bounds() const { return {origin + tree.bounds.min, origin + tree.bounds.max}; }
  SDL_KERNEL bool contains(const Vec3& point) const;
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const {
    return {point - origin - Vec3(centres[hit.part])};
  }
  std::span<const Texture* const> textures() const;
};

}  // namespace sdl
