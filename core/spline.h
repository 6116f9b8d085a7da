#pragma once

#include <array>
#include <span>

#include "core/vector.h"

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

  SDL_KERNEL Value value_at(double at) const;
};

}  // namespace sdl
