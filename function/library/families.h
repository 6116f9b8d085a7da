#pragma once

#include <span>

#include "function/library/library.h"

namespace sdl {

/// Zero sets of polynomials, and plane curves that are extruded or revolved.
std::span<const LibraryFunction> algebraic_functions();
/// Distances and densities: coordinates, simple solids, blobs, coils and lattices.
std::span<const LibraryFunction> solid_functions();
/// Noise, and sums of its octaves.
std::span<const LibraryFunction> fractal_functions();

/// The arguments of a formula: a point, then what the manual calls P0, P1, ...
struct Arguments {
  explicit Arguments(const Expression* all) : x(all[0]), y(all[1]), z(all[2]), p(all + 3) {}

  Expression radius_squared() const { return square(x) + square(y) + square(z); }
  /// From the y axis.
  Expression axis_distance_squared() const { return square(x) + square(z); }
  Expression axis_distance() const { return sqrt(axis_distance_squared()); }

  Expression x, y, z;
  const Expression* p;
};

template <Expression (*Formula)(const Arguments&)>
Expression formula(const Expression* arguments) {
  return Formula(Arguments(arguments));
}

/// A point in a plane.
struct Planar {
  Expression x, y;

  Expression length() const { return sqrt(square(x) + square(y)); }
  Planar turned(Expression angle) const {
    return {x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)};
  }
  Planar turned_degrees(Expression angle) const { return turned(angle * (pi / 180)); }
};

}  // namespace sdl
