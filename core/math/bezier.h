#pragma once

#include <array>

#include "core/math/vector.h"

namespace sdl {

/// A polynomial on [0, 1] in Bézier form, with numbers or vectors for values. It starts at its first control
/// point, ends at its last, and stays within the hull of them all, which makes its roots cheap to rule out.
template <class T, int Degree>
struct Bezier {
  std::array<T, Degree + 1> points;

  SDL_KERNEL const T& front() const { return points[0]; }
  SDL_KERNEL const T& back() const { return points[Degree]; }

  SDL_KERNEL T at(double u) const {
    if constexpr (Degree == 0) {
      return front();
    } else {
      return neighbours([u](const T& a, const T& b) { return a * (1 - u) + b * u; }).at(u);
    }
  }

  SDL_KERNEL Bezier<T, Degree - 1> derivative() const {
    return neighbours([](const T& a, const T& b) { return (b - a) * double{Degree}; });
  }

  /// The parts before and after `u`. They share their meeting point exactly.
  SDL_KERNEL std::array<Bezier, 2> split(double u) const {
    std::array<Bezier, 2> parts{*this, *this};
    auto& rest = parts[1].points;
#pragma GCC unroll 8
    for (int round = 1; round <= Degree; ++round) {
#pragma GCC unroll 8
      for (int i = 0; i <= Degree - round; ++i) rest[i] += (rest[i + 1] - rest[i]) * u;
      parts[0].points[round] = rest[0];
    }
    return parts;
  }

  /// The curve's image under an affine map.
  template <class Map>
  SDL_KERNEL auto mapped(Map&& map) const {
    Bezier<decltype(map(front())), Degree> image;
#pragma GCC unroll 8
    for (int i = 0; i <= Degree; ++i) image.points[i] = map(points[i]);
    return image;
  }

  /// The straight line between the ends.
  SDL_KERNEL Bezier<T, 1> chord() const { return {front(), back()}; }

  /// The same curve, written with one more control point.
  SDL_KERNEL Bezier<T, Degree + 1> raised() const {
    Bezier<T, Degree + 1> higher;
    higher.points[0] = front();
    for (int i = 1; i <= Degree; ++i) {
      higher.points[i] = points[i] + (points[i - 1] - points[i]) * (i / (Degree + 1.0));
    }
    higher.points[Degree + 1] = back();
    return higher;
  }

 private:
  template <class Combine>
  SDL_KERNEL Bezier<T, Degree - 1> neighbours(Combine&& combine) const {
    Bezier<T, Degree - 1> lower;
#pragma GCC unroll 8
    for (int i = 0; i < Degree; ++i) lower.points[i] = combine(points[i], points[i + 1]);
    return lower;
  }
};

template <class T>
using Cubic = Bezier<T, 3>;

/// A row of Pascal's triangle.
template <int Degree>
SDL_CONSTANT std::array<double, Degree + 1> binomials = [] {
  std::array<double, Degree + 1> row{1};
  for (int i = 1; i <= Degree; ++i) row[i] = row[i - 1] * (Degree + 1 - i) / i;
  return row;
}();

/// The polynomial product(curve(u), curve(u)), for a symmetric, bilinear `product`.
template <class T, int Degree, class Product>
SDL_KERNEL Bezier<double, 2 * Degree> squared(const Bezier<T, Degree>& curve, Product&& product) {
  Bezier<double, 2 * Degree> result{};
#pragma GCC unroll 8
  for (int i = 0; i <= Degree; ++i) {
#pragma GCC unroll 8
    for (int j = i; j <= Degree; ++j) {
      const double share = binomials<Degree>[i] * binomials<Degree>[j] / binomials<2 * Degree>[i + j];
      result.points[i + j] += (i == j ? share : 2 * share) * product(curve.points[i], curve.points[j]);
    }
  }
  return result;
}

/// A polynomial by its coefficients, lowest power first: the quicker form to evaluate many times.
template <int Degree>
struct PowerSeries {
  std::array<double, Degree + 1> terms;

  SDL_KERNEL static PowerSeries of(const Bezier<double, Degree>& curve) {
    PowerSeries series{curve.points};
#pragma GCC unroll 8
    for (int round = 1; round <= Degree; ++round) {
#pragma GCC unroll 8
      for (int i = Degree; i >= round; --i) series.terms[i] -= series.terms[i - 1];
    }
#pragma GCC unroll 8
    for (int i = 1; i < Degree; ++i) series.terms[i] *= binomials<Degree>[i];
    return series;
  }

  /// The stretch from 0 to `length`.
  SDL_KERNEL Bezier<double, Degree> up_to(double length) const {
    Bezier<double, Degree> curve{terms};
    double power = 1;
#pragma GCC unroll 8
    for (int i = 1; i <= Degree; ++i) curve.points[i] *= (power *= length) * (1 / binomials<Degree>[i]);
#pragma GCC unroll 8
    for (int round = 1; round <= Degree; ++round) {
#pragma GCC unroll 8
      for (int i = Degree; i >= round; --i) curve.points[i] += curve.points[i - 1];
    }
    return curve;
  }

  /// The same polynomial with `u` for its origin. The first terms are its value, its slope and half its
  /// second derivative there; the compiler drops the work for those that go unused.
  SDL_KERNEL PowerSeries about(double u) const {
    PowerSeries moved = *this;
#pragma GCC unroll 8
    for (int round = 0; round < Degree; ++round) {
#pragma GCC unroll 8
      for (int i = Degree - 1; i >= round; --i) moved.terms[i] += moved.terms[i + 1] * u;
    }
    return moved;
  }
};

struct ValueAndSlope {
  double value;
  double slope;
};

/// Convergence is quadratic, so a step this small leaves only round-off.
SDL_CONSTANT double last_newton_step = 1e-7;

/// Newton's method from `u`, held between `low` and `high`, where `function` changes sign. Both are in [0,
/// 1].
template <class Function>
SDL_KERNEL double root_between(double low, double high, bool rising, double u, Function&& function) {
  for (int turn = 0; turn < 64; ++turn) {
    const ValueAndSlope here = function(u);
    if (here.value == 0) break;
    ((here.value < 0) == rising ? low : high) = u;
    const double next = u - here.value / here.slope;
    if (std::abs(next - u) < last_newton_step) return std::clamp(next, low, high);
    u = next > low && next < high ? next : 0.5 * (low + high);
  }
  return u;
}

/// In no order. One that is missing is not between 0 and 1. In the ratio u / (1 - u) the control points are
/// the coefficients, and this form subtracts nothing that is nearly equal.
SDL_KERNEL inline Vec2 both_roots(const Bezier<double, 2>& curve) {
  const double start = curve.front(), middle = curve.points[1], end = curve.back();
  const double root = std::sqrt(middle * middle - start * end);
  const double q = middle < 0 ? root - middle : -middle - root;
  return {q / (q + end), start / (start + q)};
}

/// The root of a polynomial whose ends differ in sign, and which has no other.
template <int Degree>
SDL_KERNEL double only_root(const Bezier<double, Degree>& curve) {
  const double on_chord = curve.front() / (curve.front() - curve.back());
  if (Degree == 1 || curve.front() == 0 || curve.back() == 0) return on_chord;
  const bool rising = curve.front() < 0;
  if constexpr (Degree == 2) {
    const Vec2 roots = both_roots(curve);
    return (curve.points[1] < 0) == rising ? double{roots.x} : double{roots.y};
  }
  // The control polygon crosses zero near the root.
  int before = 0;
  for (int i = 1; i < Degree; ++i) before += static_cast<int>((curve.points[i] < 0) == rising);
  const double drop = curve.points[before] - curve.points[before + 1];
  const double guess =
      drop != 0 ? saturate((before + curve.points[before] / drop) * (1.0 / Degree)) : on_chord;
  const auto series = PowerSeries<Degree>::of(curve);
  return root_between(0, 1, rising, guess, [&](double u) {
    const PowerSeries<Degree> here = series.about(u);
    return ValueAndSlope{here.terms[0], here.terms[1]};
  });
}

/// Calls `visit(u)`, in rising order, wherever the polynomial turns negative or stops being so, until a call
/// returns true. Returns whether one did. The number of roots is odd exactly when the ends differ in sign, so
/// none is lost between polynomials that share an end.
template <int Degree, class Visit>
SDL_KERNEL bool any_root(const Bezier<double, Degree>& curve, Visit&& visit, double from = 0,
                         double width = 1) {
  unsigned negative = 0;
#pragma GCC unroll 8
  for (int i = 0; i <= Degree; ++i) negative |= static_cast<unsigned>(curve.points[i] < 0) << i;
  // There are no more roots than changes of sign among the control points.
  const unsigned changes = (negative ^ (negative >> 1)) & ((1U << Degree) - 1);
  if (changes == 0) return false;
  if ((changes & (changes - 1)) == 0) return visit(from + width * only_root(curve));
  if (width < 1e-10) return (curve.front() < 0) != (curve.back() < 0) && visit(from);
  const auto halves = curve.split(0.5);
  return any_root(halves[0], visit, from, width / 2) ||
         any_root(halves[1], visit, from + width / 2, width / 2);
}

template <int Degree, class Visit>
SDL_KERNEL void for_each_root(const Bezier<double, Degree>& curve, Visit&& visit) {
  any_root(curve, [&](double u) {
    visit(u);
    return false;
  });
}

/// The greatest value on [0, 1].
template <int Degree>
double highest(const Bezier<double, Degree>& curve) {
  double most = std::max(curve.front(), curve.back());
  for_each_root(curve.derivative(), [&](double u) { most = std::max(most, curve.at(u)); });
  return most;
}

template <class T, int Degree>
Cubic<T> as_cubic(const Bezier<T, Degree>& curve) {
  if constexpr (Degree == 3) {
    return curve;
  } else {
    return as_cubic(curve.raised());
  }
}

template <class T>
Cubic<T> straight_line(const T& from, const T& to) {
  return as_cubic(Bezier<T, 1>{from, to});
}

/// Whether the curve is a line run at a steady pace, but for round-off.
template <class T>
bool is_straight(const Cubic<T>& curve) {
  const Cubic<T> line = straight_line(curve.front(), curve.back());
  return distance(line.points[1], curve.points[1]) + distance(line.points[2], curve.points[2]) <=
         1e-12 * distance(curve.front(), curve.back());
}

/// For a cubic that `is_parabola`.
template <class T>
SDL_KERNEL Bezier<T, 2> as_parabola(const Cubic<T>& curve) {
  return {curve.front(), 0.75 * (curve.points[1] + curve.points[2]) - 0.25 * (curve.front() + curve.back()),
          curve.back()};
}

/// As the curves of TrueType fonts and of a `quadratic_spline` are, but for round-off.
template <class T>
bool is_parabola(const Cubic<T>& curve) {
  return length(curve.back() - curve.front() - 3.0 * (curve.points[2] - curve.points[1])) <=
         1e-12 * distance(curve.front(), curve.back());
}

/// The cubic with these ends and these derivatives there.
template <class T>
Cubic<T> hermite(const T& start, const T& start_slope, const T& end, const T& end_slope) {
  return {start, start + start_slope / 3.0, end - end_slope / 3.0, end};
}

/// The cubic from `points[1]` to `points[2]` that runs parallel to the neighbours of each.
template <class T>
Cubic<T> catmull_rom(const T* points) {
  return hermite<T>(points[1], (points[2] - points[0]) / 2.0, points[2], (points[3] - points[1]) / 2.0);
}

}  // namespace sdl
