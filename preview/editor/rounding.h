#pragma once

#include "core/math/vector.h"

namespace sdl::preview {

/// Keeps the decimals that a number of the size `scale` would have with this many digits.
inline double rounded(double value, double scale, int digits) {
  const double decimals = std::clamp(digits - 1 - std::floor(std::log10(scale)), 0.0, 20.0);
  const double factor = std::pow(10, decimals);
  return std::round(value * factor) / factor + 0.0;  // Adding zero turns -0 into 0.
}

}  // namespace sdl::preview
