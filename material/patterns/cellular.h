#pragma once

#include "core/noise/lattice.h"
#include "material/patterns/context.h"

// Patterns that give each unit cell a random value, or a random site.
namespace sdl {

/// A fixed random point of the unit cube for each cell.
SDL_KERNEL inline Vec3 random_in_cell(const Vec3& cell) {
  const double* const draws = &lattice_uniforms[lattice_hash(cell)];
  return {draws[0], draws[1], draws[2]};
}

struct Cells {
  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const {
    return random_in_cell(floor(p + cell_nudge)).x;
  }
};

struct Crackle {
  Vec3 form{-1, 1, 0};
  double metric = 2;
  double offset = 0;
  Vec3 periods{0};  ///< In cells; 0 along an axis on which it does not repeat.
  bool solid = false;

  SDL_KERNEL double value(const Vec3& p, const PatternContext& context) const;
  void values(const Packet<Vec3>& points, int count, const PatternSettings& settings,
              Packet<double>& results) const;
};

/// Only for normals.
struct Facets {
  double size = 0.1;
  double coords = 0;
  double metric = 2;

  SDL_KERNEL Vec3 bend(const Vec3& normal, const Vec3& p, double amount) const;
};

}  // namespace sdl
