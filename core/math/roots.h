#pragma once

#include <span>

#include "core/math/ray.h"

namespace sdl {

/// The polynomial a·t² + 2·half_b·t + c.
struct Quadratic {
  double a;
  double half_b;
  double c;

  SDL_KERNEL double discriminant() const { return half_b * half_b - a * c; }

  /// In rising order. Those that are missing are not finite.
  SDL_KERNEL Interval roots() const {
    // This form subtracts nothing that is nearly equal.
    const double q = -(half_b + std::copysign(std::sqrt(discriminant()), half_b));
    const double one = c / q;
    const double other = q == 0 ? infinity : q / a;
    return {other < one ? other : one, other < one ? one : other};
  }
};

/// Lists the real roots of such a polynomial. Returns how many were written.
SDL_KERNEL inline int solve_quadratic(double a, double half_b, double c, double* roots) {
  const Quadratic quadratic{a, half_b, c};
  if (!(quadratic.discriminant() >= 0)) return 0;
  const Interval found = quadratic.roots();
  int count = 0;
  if (std::isfinite(found.from)) roots[count++] = found.from;
  if (std::isfinite(found.to)) roots[count++] = found.to;
  return count;
}

}  // namespace sdl
