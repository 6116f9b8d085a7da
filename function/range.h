#pragma once

#include "core/math/vector.h"

namespace sdl {

/// Interval arithmetic: a result holds the results for all numbers in the operands, give or take rounding.
struct Range {
  double low = 0;
  double high = 0;

  Range() = default;
  Range(double only) : low(only), high(only) {}
  Range(double from, double to) : low(from), high(to) {}
  static Range between(double a, double b) { return {std::min(a, b), std::max(a, b)}; }
  static Range whole() { return {-infinity, infinity}; }
  static Range none() { return {infinity, -infinity}; }

  bool empty() const { return !(low <= high); }
  bool is_zero() const { return low == 0 && high == 0; }
  bool holds(double value) const { return low <= value && value <= high; }
  double width() const { return high - low; }
  double middle() const { return 0.5 * (low + high); }
  /// The largest absolute value.
  double magnitude() const { return empty() ? infinity : std::max(-low, high); }

  /// For a function that only rises or only falls.
  template <class Formula>
  Range through(Formula formula) const {
    return between(formula(low), formula(high));
  }

  friend Range operator+(Range a, Range b) { return {a.low + b.low, a.high + b.high}; }
  friend Range operator-(Range a) { return {-a.high, -a.low}; }
  friend Range operator-(Range a, Range b) { return a + -b; }

  friend Range operator*(Range a, Range b) {
    if (a.is_zero() || b.is_zero()) return 0;
    // An infinite end is never reached, so zero times it is zero.
    const auto times = [](double x, double y) { return std::isnan(x * y) ? 0 : x * y; };
    return hull(between(times(a.low, b.low), times(a.low, b.high)),
                between(times(a.high, b.low), times(a.high, b.high)));
  }

  friend Range hull(Range a, Range b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }
  friend Range overlap(Range a, Range b) { return {std::max(a.low, b.low), std::min(a.high, b.high)}; }
  friend Range abs(Range a) { return {std::max({a.low, -a.high, 0.0}), a.magnitude()}; }
  friend Range square(Range a) {
    return abs(a).through([](double x) { return x * x; });
  }

  friend Range reciprocal(Range a) {
    if (a.is_zero() || (a.low < 0 && a.high > 0)) return whole();
    return {a.high == 0 ? -infinity : 1 / a.high, a.low == 0 ? infinity : 1 / a.low};
  }

  /// Of the part that is not negative.
  friend Range power(Range a, double exponent) {
    return a.through([&](double x) { return std::pow(x > 0 ? x : 0, exponent); });
  }

  friend Range cos(Range a) {
    if (!(a.width() < 2 * pi)) return {-1, 1};
    const Range ends = a.through([](double x) { return std::cos(x); });
    const auto passes = [&](double angle) {
      return fraction((angle - a.low) / (2 * pi)) * 2 * pi <= a.width();
    };
    return {passes(pi) ? -1 : ends.low, passes(0) ? 1 : ends.high};
  }
  friend Range sin(Range a) { return cos(a - pi / 2); }
};

}  // namespace sdl
