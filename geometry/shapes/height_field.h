#pragma once

#include <span>

#include "core/math/box.h"
#include "geometry/shapes/ray_spans.h"
#include "geometry/shapes/shape_points.h"

namespace sdl {

class Arena;

/// A grid of heights over the unit square, two triangles to a cell. Its inside is all that lies below it.
struct HeightField {
  static constexpr double levels = 65536;  ///< In one unit of height.
  static constexpr bool resumes_anywhere = true;
  static constexpr bool finds_locals = true;
  /// A block is this many times as wide as those of the tier below, in bits. The lowest tier is the cells.
  static constexpr int tier_bits = 2;

  /// The levels within a block.
  struct LevelRange {
    std::uint16_t lowest = std::numeric_limits<std::uint16_t>::max();
    std::uint16_t highest = 0;
  };

  std::span<const std::uint16_t> heights;  ///< In rows, from z = 0.
  int width = 0;                           ///< In points, like the depth: two at least.
  int depth = 0;
  double water_level = 0;  ///< The surface is cut away below this.
  bool smooth = false;
  Box3 box;
  std::span<const LevelRange> extents;  ///< Of each tier's blocks, in rows. The cells have none.
  std::array<std::uint32_t, 32 / tier_bits> tier_starts{};
  int widest_block = 1;

  /// Fills in `box` and all after it.
  void build(Arena& arena);

  SDL_KERNEL Box3 bounds() const { return box; }
  SDL_KERNEL Box3 solid_bounds(bool inverted) const {
    return inverted ? Box3::everything() : Box3{{0, -infinity, 0}, {1, box.max.y, 1}};
  }
  SDL_KERNEL bool contains(const Vec3& point) const;
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  bool searches_packets() const { return true; }
  void find_first_crossings(const RaySpans<>& rays, FirstCrossings& crossings) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const {
    return surface_of_one(*this, point, hit);
  }
  template <int N>
  SDL_KERNEL void find_surfaces(const ShapePoints<N>& at, Packet<Surface, N>& surfaces) const;

  /// In grid space a cell is one unit wide, and a level one unit high.
  SDL_KERNEL Vec3 grid_scale() const { return {width - 1, levels, depth - 1}; }
  SDL_KERNEL std::uint16_t level_at(int x, int z) const {
    return heights[static_cast<std::size_t>(z) * width + x];
  }
  SDL_KERNEL Vec3 grid_point(int x, int z) const { return {x, level_at(x, z), z}; }
};

}  // namespace sdl
