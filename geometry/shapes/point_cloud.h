#pragma once

#include "geometry/bvh/bvh.h"
#include "geometry/hit.h"

namespace sdl {

struct Painting;

/// Spheres, or cylinders, that share a tree. A hit's `part` is the number of its point.
struct PointCloud {
  std::span<const Vec3> points;
  std::span<const Vec3> ends;     ///< Of a cylinder from each point; empty for spheres.
  std::span<const double> radii;  ///< One for each point, or one for all.
  Bvh tree;
  std::span<const std::uint32_t> order;  ///< The point of each item of the tree.
  const Painting* painting = nullptr;
  Vec3 origin{0};  ///< The points are relative to this.

  /// Leaves out what is not finite, or has no size.
  static PointCloud of(Arena& arena, std::span<const Vec3> points, std::span<const Vec3> ends,
                       std::span<const double> radii);

  bool empty() const { return order.empty(); }
  SDL_KERNEL Box3 bounds() const { return {origin + tree.bounds.min, origin + tree.bounds.max}; }
  SDL_KERNEL bool contains(const Vec3& point) const;
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const;
  std::span<const Texture* const> textures() const;
};

}  // namespace sdl
