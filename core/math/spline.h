#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/math/vector.h"

namespace sdl {

/// A curve through values of up to five terms.
struct Spline {
  enum class Kind : std::uint8_t { Linear, Quadratic, Cubic, Natural };
  using Value = std::array<double, 5>;

  struct Knot {
    double at;
    Value value;
    Value curvature;  ///< Of the natural spline through all the knots.
  };

  Kind kind = Kind::Linear;
  int size = 2;  ///< Terms in use.
  std::span<const Knot> knots;

  /// Sorts the knots, keeps the last of those that share a place, and works out their curvature.
  static std::vector<Knot> arranged(std::vector<Knot> knots);

  /// Beyond its ends the curve stands still. A cubic spline's first and last knots only steer it.
  SDL_LARGE_KERNEL Value value_at(double at) const;
};

}  // namespace sdl
