#include "core/roots.h"

#include "core/limits.h"

namespace sdl {
namespace {

constexpr int most_coefficients = limits::polynomial_order + 1;

// `Degree` is int, or a constant, for which the loops unroll.
template <int degree>
using Fixed = std::integral_constant<int, degree>;

int one_less(int degree) { return degree - 1; }

template <int degree>
auto one_less(Fixed<degree>) {
  return Fixed<std::max(degree - 1, 2)>();
}

template <class Degree>
double evaluate(const double* coefficients, Degree degree, double t) {
  double value = coefficients[degree];
#pragma GCC unroll 4
  for (int i = degree - 1; i >= 0; --i) value = value * t + coefficients[i];
  return value;
}

/// Newton's method, held inside a bracket on which the polynomial is monotonic.
template <class Degree>
double refine(const double* coefficients, Degree degree, Interval bracket, bool rising) {
  const double tolerance = 1e-9 * (bracket.to - bracket.from);
  double t = 0.5 * (bracket.from + bracket.to);
  double last_step = infinity;
  for (int turn = 0; turn < 200; ++turn) {
    double value = coefficients[degree];
    double slope = 0;
#pragma GCC unroll 4
    for (int i = degree - 1; i >= 0; --i) {
      slope = slope * t + value;
      value = value * t + coefficients[i];
    }
    if (value == 0) return t;
    ((value < 0) == rising ? bracket.from : bracket.to) = t;
    double next = t - value / slope;
    const double step = std::abs(next - t);
    // Convergence is quadratic, so a step this much smaller than the last leaves only round-off.
    if (step <= tolerance && (step <= 1e-4 * last_step || step <= 1e-15 * std::abs(t))) return next;
    if (!(next > bracket.from && next < bracket.to) || step > 0.9 * last_step) {
      next = 0.5 * (bracket.from + bracket.to);
      if (next == bracket.from || next == bracket.to) return next;
    }
    last_step = std::abs(next - t);
    t = next;
  }
  return t;
}

/// The derivative's roots cut the range into monotonic pieces, each holding at most one root.
template <class Degree>
int solve(const double* coefficients, Degree degree, Interval range, double* roots) {
  double cuts[most_coefficients];
  int count = 0;
  if (degree <= 2) {
    const int found =
        solve_quadratic(degree == 2 ? coefficients[2] : 0, coefficients[1] / 2, coefficients[0], cuts);
    for (int i = 0; i < found; ++i) {
      if (cuts[i] >= range.from && cuts[i] <= range.to) roots[count++] = cuts[i];
    }
    return count;
  }
  double derivative[most_coefficients];
  for (int i = 1; i <= degree; ++i) derivative[i - 1] = i * coefficients[i];
  int pieces = solve(derivative, one_less(degree), range, cuts);
  cuts[pieces++] = range.to;

  double from = range.from;
  bool negative = evaluate(coefficients, degree, from) < 0;
  for (int i = 0; i < pieces; ++i) {
    const bool ends_negative = evaluate(coefficients, degree, cuts[i]) < 0;
    if (negative != ends_negative) roots[count++] = refine(coefficients, degree, {from, cuts[i]}, negative);
    from = cuts[i];
    negative = ends_negative;
  }
  return count;
}

/// By Descartes' rule there is none beyond `from` if all the derivatives there have one sign.
bool has_no_roots(const double* coefficients, int degree, double from) {
  double shifted[most_coefficients];
  std::copy_n(coefficients, degree + 1, shifted);
  for (int done = 0; done < degree; ++done) {
    for (int i = degree - 1; i >= done; --i) shifted[i] += from * shifted[i + 1];
    if (!(shifted[done] * shifted[degree] > 0)) return false;
  }
  return true;
}

}  // namespace

int solve_polynomial(std::span<const double> coefficients, Interval range, double* roots) {
  int degree = static_cast<int>(coefficients.size()) - 1;
  while (degree > 0 && coefficients[degree] == 0) --degree;
  if (degree < 1 || range.empty()) return 0;
  if (has_no_roots(coefficients.data(), degree, range.from)) return 0;
  if (degree == 3) return solve(coefficients.data(), Fixed<3>(), range, roots);
  if (degree == 4) return solve(coefficients.data(), Fixed<4>(), range, roots);
  return solve(coefficients.data(), degree, range, roots);
}

}  // namespace sdl
