#pragma once

#include "geometry/bvh/bvh.h"
#include "geometry/hit.h"

namespace sdl {

/// A grid of heights over the unit square, two triangles to a cell. Its inside is all that lies below it.
struct HeightField {
  static constexpr double levels = 65536;  ///< In one unit of height.
  static constexpr int block_side = 4;

  /// A square of cells: an item of the tree.
  struct Block {
    int x;
    int z;
    std::uint16_t lowest;
    std::uint16_t highest;
  };

  std::span<const std::uint16_t> heights;  ///< In rows, from z = 0.
  int width = 0;                           ///< In points, like the depth: two at least.
  int depth = 0;
  double water_level = 0;  ///< The surface is cut away below this.
  bool smooth = false;
  Bvh tree;
  std::span<const Block> blocks;

  /// Fills in `tree` and `blocks`.
  void build(Arena& arena);

  SDL_KERNEL Box3 bounds() const { return tree.bounds; }
  SDL_KERNEL Box3 solid_bounds(bool inverted) const {
    return inverted ? Box3::everything() : Box3{{0, -infinity, 0}, {1, tree.bounds.max.y, 1}};
  }
  SDL_KERNEL bool contains(const Vec3& point) const;
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const;

  /// In grid space a cell is one unit wide, and a level one unit high.
  SDL_KERNEL Vec3 grid_scale() const { return {width - 1, levels, depth - 1}; }
  SDL_KERNEL std::uint16_t level_at(int x, int z) const {
    return heights[static_cast<std::size_t>(z) * width + x];
  }
  SDL_KERNEL Vec3 grid_point(int x, int z) const { return {x, level_at(x, z), z}; }
};

}  // namespace sdl
