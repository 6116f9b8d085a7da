#pragma once

#include <span>

#include "core/ray.h"

namespace sdl {

/// The real roots of a·t² + 2·half_b·t + c, in rising order. Returns how many were written.
SDL_KERNEL inline int solve_quadratic(double a, double half_b, double c, double* roots) {
  const double discriminant = half_b * half_b - a * c;
  if (!(discriminant >= 0)) return 0;
  // This form subtracts nothing that is nearly equal.
  const double q = -(half_b + std::copysign(std::sqrt(discriminant), half_b));
  if (q == 0) return 0;
  roots[0] = c / q;
  if (a == 0) return 1;
  roots[1] = q / a;
  if (roots[1] < roots[0]) std::swap(roots[0], roots[1]);
  return 2;
}

}  // namespace sdl
