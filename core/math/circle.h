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

/// `std::atan2`, to within 1e-15.
SDL_KERNEL [[gnu::always_inline]] inline double lane_atan2(double y, double x) {
  constexpr double eighth = std::numbers::sqrt2 - 1;  // The tangent of an eighth of a half turn.
  const double up = std::abs(y);
  const double along = std::abs(x);
  const bool is_level = up <= eighth * along;
  const bool is_steep = along < eighth * up;
  const double rise = is_level ? up : is_steep ? -along : up - along;
  const double run = is_level ? along : is_steep ? up : up + along;
  const double tangent = rise / (run > 0 ? run : 1);
  const double s = tangent * tangent;
  double even = 0;
  double odd = 0;
#pragma GCC unroll 9
  for (int power = 33; power > 0; power -= 4) {
    even = even * (s * s) + 1.0 / power;
    odd = odd * (s * s) + 1.0 / (power + 2);
  }
  const double angle = (is_level ? 0 : is_steep ? pi / 2 : pi / 4) + tangent * (even - s * odd);
  return std::copysign(std::copysign(1.0, x) < 0 ? pi - angle : angle, y);
}

/// The angle of (x, z) from +x toward +z, as a fraction of a turn in [0, 1).
SDL_KERNEL inline double turn_around_y(const Vec3& point) {
  return fraction(lane_atan2(point.z, point.x) / (2 * pi));
}

}  // namespace sdl
