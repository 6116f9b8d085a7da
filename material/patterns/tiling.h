#pragma once

#include "material/patterns/context.h"

namespace sdl {

/// The value of a point in a tile: flat in the middle, and rising to the next class toward the edges.
SDL_KERNEL inline double tile_value(int tile_class, int classes, double bevels_from_edge) {
  // The margin keeps a tile's middle off the end of the previous class's part of a map.
  constexpr double margin = 1e-6;
  return (tile_class + std::max(1 - bevels_from_edge, tile_class > 0 ? margin * classes / 2 : 0)) / classes;
}

/// Tilings 1 to 24 of the xz plane, which repeat.
struct PeriodicTiling {
  static constexpr int count = 24;

  /// Gives the distance inside the edge, in widths of its bevel.
  struct Edge {
    Vec2 inward;
    double offset;
  };

  struct Tile {
    int tile_class;
    std::span<const Edge> edges;
  };

  Vec2 period_a;
  Vec2 period_b;
  int classes;
  std::span<const Tile> tiles;  ///< All that reach into the parallelogram of the periods.

  static PeriodicTiling numbered(Arena& arena, int number);
  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const;
};

/// Tilings 25 to 27, which do not repeat.
struct PenroseTiling {
  enum class Tiles : std::uint8_t { Pentagons, KitesAndDarts, Rhombs };

  Tiles tiles;

  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const;
};

}  // namespace sdl
