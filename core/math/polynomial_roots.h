#pragma once

#include "core/limits.h"
#include "core/math/roots.h"

namespace sdl {
namespace root_finding {

inline constexpr int most_coefficients = limits::polynomial_order + 1;

// `Degree` is int, or a constant, for which the loops unroll.
template <int degree>
using Fixed = std::integral_constant<int, degree>;

SDL_KERNEL inline int one_less(int degree) { return degree - 1; }

template <int degree>
SDL_KERNEL auto one_less(Fixed<degree>) {
  return Fixed<std::max(degree - 1, 2)>();
}

/// A polynomial's first three terms about `t`.
struct Expansion {
  double t;
  double value;
  double slope = 0;
  double bend = 0;

  template <class Degree>
  SDL_KERNEL Expansion(const double* coefficients, Degree degree, double at)
      : t(at), value(coefficients[degree]) {
#pragma GCC unroll 4
    for (int i = degree - 1; i >= 0; --i) {
      bend = i == degree - 1 ? 0 : i == degree - 2 ? slope : bend * t + slope;
      slope = i == degree - 1 ? value : slope * t + value;
      value = value * t + coefficients[i];
    }
  }
};

/// From the middle of a wide bracket Newton's method only creeps, so this follows a parabola from the end
/// that is nearer to zero.
SDL_KERNEL inline double first_guess(const Expansion& from, const Expansion& to) {
  const bool forward = std::abs(from.value) < std::abs(to.value);
  const Expansion& end = forward ? from : to;
  const double way =
      2 * std::abs(end.value) /
      (std::abs(end.slope) + std::sqrt(std::abs(end.slope * end.slope - 4 * end.bend * end.value)));
  return way < to.t - from.t ? end.t + (forward ? way : -way) : 0.5 * (from.t + to.t);
}

/// Newton's method, held inside a bracket on which the polynomial is monotonic. It stops at a step that is
/// `shrink` times the last; convergence is quadratic, so the error is smaller by that factor twice more.
template <class Degree>
SDL_KERNEL double refine(const double* coefficients, Degree degree, const Expansion& from,
                         const Expansion& to, double shrink) {
  Interval bracket{from.t, to.t};
  const double tolerance = shrink * shrink * (to.t - from.t);
  double t = first_guess(from, to);
  double last_step = infinity;
  bool converging = false;
  for (int turn = 0; turn < 200; ++turn) {
    const Expansion here(coefficients, degree, t);
    if (here.value == 0) return t;
    ((here.value < 0) == (from.value < 0) ? bracket.from : bracket.to) = t;
    double next = t - here.value / here.slope;
    const double step = std::abs(next - t);
    if ((converging && step <= shrink * last_step) || step <= std::min(tolerance, 1e-15 * std::abs(t)))
      return next;
    converging = next > bracket.from && next < bracket.to && step <= 0.9 * last_step;
    if (!converging) {
      next = 0.5 * (bracket.from + bracket.to);
      if (next == bracket.from || next == bracket.to) return next;
    }
    last_step = std::abs(next - t);
    t = next;
  }
  return t;
}

template <class Degree>
SDL_KERNEL int find_turns(const double* coefficients, Degree degree, Interval range, double* turns);

/// The derivative's roots cut the range into monotonic pieces, each holding at most one root.
template <class Degree, class Visit>
SDL_KERNEL bool any_root(const double* coefficients, Degree degree, Interval range, double shrink,
                         Visit&& visit) {
  double cuts[most_coefficients];
  if (degree <= 2) {
    const int found =
        solve_quadratic(degree == 2 ? coefficients[2] : 0, coefficients[1] / 2, coefficients[0], cuts);
    for (int i = 0; i < found; ++i) {
      if (cuts[i] >= range.from && cuts[i] <= range.to && visit(cuts[i])) return true;
    }
    return false;
  }
  int pieces = find_turns(coefficients, degree, range, cuts);
  cuts[pieces++] = range.to;
  Expansion from(coefficients, degree, range.from);
  for (int i = 0; i < pieces; ++i) {
    const Expansion to(coefficients, degree, cuts[i]);
    if ((from.value < 0) != (to.value < 0) && visit(refine(coefficients, degree, from, to, shrink)))
      return true;
    from = to;
  }
  return false;
}

template <class Degree>
SDL_KERNEL int find_turns(const double* coefficients, Degree degree, Interval range, double* turns) {
  double derivative[most_coefficients];
#pragma GCC unroll 4
  for (int i = degree; i > 0; --i) derivative[i - 1] = i * coefficients[i];
  int count = 0;
  // A polynomial is flat at a turn, so a rough one serves.
  any_root(derivative, one_less(degree), range, 3e-3, [&](double t) {
    turns[count++] = t;
    return false;
  });
  return count;
}

/// By Descartes' rule there is none beyond `from` if all the derivatives there have one sign.
SDL_KERNEL inline bool has_no_roots(const double* coefficients, int degree, double from) {
  double shifted[most_coefficients];
  for (int i = 0; i <= degree; ++i) shifted[i] = coefficients[i];
#pragma GCC unroll 4
  for (int done = 0; done < degree; ++done) {
#pragma GCC unroll 4
    for (int i = degree - 1; i >= done; --i) shifted[i] += from * shifted[i + 1];
    if (!(shifted[done] * shifted[degree] > 0)) return false;
  }
  return true;
}

}  // namespace root_finding

/// Calls `visit`, in rising order, where a polynomial changes sign within the finite `range`, until it
/// returns true. `coefficients[i]` multiplies tⁱ; leading zeros are fine. No absolute tolerance is involved,
/// so the result does not depend on scale.
template <class Visit>
SDL_KERNEL bool any_polynomial_root(std::span<const double> coefficients, Interval range, Visit&& visit) {
  int degree = static_cast<int>(coefficients.size()) - 1;
  while (degree > 0 && coefficients[degree] == 0) --degree;
  if (degree < 1 || range.empty()) return false;
  const auto solve = [&](auto known_degree) {
    return !root_finding::has_no_roots(coefficients.data(), known_degree, range.from) &&
           root_finding::any_root(coefficients.data(), known_degree, range, 1e-4, visit);
  };
  return degree == 3   ? solve(root_finding::Fixed<3>())
         : degree == 4 ? solve(root_finding::Fixed<4>())
                       : solve(degree);
}

}  // namespace sdl
