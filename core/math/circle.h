#pragma once

#include "core/math/vector.h"

// Sines and cosines with no branch or library call, so that loops over lanes become SIMD code.
namespace sdl {

/// The cosine and sine of an angle of at most an eighth of a turn, to within 2e-10.
SDL_KERNEL inline Vec2 on_arc(double angle) {
  const double s = angle * angle;
  return {1 + s * (-1.0 / 2 + s * (1.0 / 24 + s * (-1.0 / 720 + s * (1.0 / 40320 - s * (1.0 / 3628800))))),
          angle * (1 + s * (-1.0 / 6 + s * (1.0 / 120 +
                                            s * (-1.0 / 5040 + s * (1.0 / 362880 - s * (1.0 / 39916800))))))};
}

/// The point that lies a share of a turn around the unit circle.
SDL_KERNEL inline Vec2 on_circle(double turn) {
  const auto doubled = [](const Vec2& p) { return Vec2((p.x - p.y) * (p.x + p.y), 2 * p.x * p.y); };
  return doubled(doubled(on_arc((turn - std::floor(turn + 0.5)) * (pi / 2))));
}

}  // namespace sdl
