#pragma once

#include "core/math/ray.h"

namespace sdl {

/// A function's value at a distance along a ray.
struct RaySample {
  double t;
  double value;
};

/// Closes in on where `field(t)` changes sign between two samples, until they are `tolerance` apart, and
/// returns the one that is not negative. This is the Anderson–Björck form of false position; it falls back on
/// halving, so the field may jump.
template <class Field>
SDL_KERNEL double refine_crossing(Field field, RaySample old, RaySample latest, double tolerance) {
  for (int turn = 0; turn < 100 && std::abs(latest.t - old.t) > tolerance; ++turn) {
    const double width = std::abs(latest.t - old.t);
    double share = latest.value / (latest.value - old.value);
    if (!(share >= 0 && share <= 1) || (turn >= 6 && turn % 2 == 0)) share = 0.5;
    // Never stepping less than this lets the last step straddle the crossing.
    const double least = 0.5 * tolerance / width;
    const double t = latest.t + std::clamp(share, least, 1 - least) * (old.t - latest.t);
    const RaySample next{t, field(t)};
    if ((next.value < 0) != (latest.value < 0)) {
      old = latest;
    } else {
      const double shrink = 1 - next.value / latest.value;
      old.value *= shrink > 0 ? shrink : 0.5;
    }
    latest = next;
  }
  return latest.value < 0 ? old.t : latest.t;
}

/// The direction in which `field(point)` rises, by central differences.
template <class Field>
SDL_KERNEL Vec3 rise_direction(Field field, const Vec3& point, double step) {
  const auto rise = [&](const Vec3& axis) { return field(point + step * axis) - field(point - step * axis); };
  return {rise({1, 0, 0}), rise({0, 1, 0}), rise({0, 0, 1})};
}

}  // namespace sdl
