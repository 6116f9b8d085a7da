#pragma once

#include "geometry/casting/aggregate.h"

namespace sdl {

/// The parts of a declared union or other CSG, placed once in their own space. Each copy is then one shape,
/// as a mesh is. No member is itself an assembly.
struct Assembly {
  const Solid* whole;
  Box3 extent;
  Bvh tree;
  std::span<const Solid* const> members;  ///< In the tree's order, which `Hit::member` counts.
  std::span<const Texture* const> member_textures;
  float finest_share;  ///< The size of the smallest member over its own.
  bool needs_uv = false;

  /// The boxes must be finite, and there must be one that is not empty.
  static Assembly of(Arena& arena, const Solid* whole, std::vector<BoxedSolid> solids,
                     std::vector<const Texture*> textures);

  SDL_KERNEL Box3 bounds() const { return extent; }
  SDL_KERNEL bool contains(const Vec3& point) const { return sdl::contains(*whole, point); }
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const;
  SDL_KERNEL Vec2 uv_at(const Vec3& point, const Hit& hit) const;

  /// Members have textures in spaces of their own, which `SurfacePoint` looks up through `on_member`.
  std::span<const Texture* const> textures() const { return member_textures; }

  SDL_KERNEL Hit on_member(const Hit& hit) const {
    return {hit.t, members[hit.member], hit.part, 0, hit.local};
  }
};

}  // namespace sdl
