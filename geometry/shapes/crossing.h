#pragma once

#include "core/math/ray.h"

namespace sdl {

/// A function's value at a distance along a ray.
struct RaySample {
  double t;
  double value;
};

/// Two samples between which a field changes sign. They close in by the Anderson–Björck form of false
/// position.
struct Bracket {
  RaySample old;
  RaySample latest;

  SDL_KERNEL double width() const { return std::abs(latest.t - old.t); }
  SDL_KERNEL double not_negative() const { return latest.value < 0 ? double{old.t} : double{latest.t}; }

  /// Where to look next. `trust` is 1, or 0 to take the middle.
  SDL_KERNEL double next(double tolerance, double trust) const {
    const double secant = latest.value / (latest.value - old.value);
    const double share = ((secant >= 0) & (secant <= 1) & (trust * width() > 0)) ? secant : 0.5;
    // Never stepping less than this lets the last step straddle the crossing.
    const double least = 0.5 * tolerance / width();
    const double kept_off = share < least ? least : share;
    return latest.t + (kept_off < 1 - least ? kept_off : 1 - least) * (old.t - latest.t);
  }

  /// It falls back on halving, so the field may jump.
  SDL_KERNEL double next_on_turn(double tolerance, int turn) const {
    return next(tolerance, turn >= 6 && turn % 2 == 0 ? 0 : 1);
  }
  SDL_KERNEL bool is_settled(double tolerance, int turn) const {
    return turn >= 100 || !(width() > tolerance);
  }

  SDL_KERNEL Bracket with(const RaySample& sample) const {
    const bool crosses = (sample.value < 0) != (latest.value < 0);
    const double shrink = 1 - sample.value / latest.value;
    const double damped = old.value * (shrink > 0 ? shrink : 0.5);
    return {{crosses ? double{latest.t} : double{old.t}, crosses ? double{latest.value} : damped}, sample};
  }
};

/// Closes in on where `field(t)` changes sign between two samples, until they are `tolerance` apart, and
/// returns the one that is not negative.
template <class Field>
SDL_KERNEL double refine_crossing(Field field, RaySample old, RaySample latest, double tolerance) {
  Bracket bracket{old, latest};
  for (int turn = 0; !bracket.is_settled(tolerance, turn); ++turn) {
    const double t = bracket.next_on_turn(tolerance, turn);
    bracket = bracket.with({t, field(t)});
  }
  return bracket.not_negative();
}

/// The direction in which `field(point)` rises, by central differences.
template <class Field>
SDL_KERNEL Vec3 rise_direction(Field field, const Vec3& point, double step) {
  const auto rise = [&](const Vec3& axis) { return field(point + step * axis) - field(point - step * axis); };
  return {rise({1, 0, 0}), rise({0, 1, 0}), rise({0, 0, 1})};
}

}  // namespace sdl
