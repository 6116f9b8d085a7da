#pragma once

#include <cmath>

#include "core/kernel.h"

namespace sdl {

template <class Real>
SDL_KERNEL bool is_small_whole(Real exponent) {
  return exponent >= 0 && exponent <= 1024 && static_cast<int>(exponent) == exponent;
}

/// `std::pow`, but quicker for the small whole exponents that most scenes use.
template <class Real>
SDL_KERNEL Real raised(Real base, Real exponent) {
  if (!is_small_whole(exponent)) return exponent == Real(0.5) ? std::sqrt(base) : std::pow(base, exponent);
  auto bits = static_cast<int>(exponent);
  double product = bits % 2 == 1 ? base : 1;
  for (double factor = base; (bits >>= 1) != 0;) {
    factor *= factor;
    if ((bits & 1) != 0) product *= factor;
  }
  return static_cast<Real>(product);
}

}  // namespace sdl
