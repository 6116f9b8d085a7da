#include "core/roots.h"

#include "core/limits.h"

namespace sdl {
namespace {

constexpr int most_coefficients = limits::polynomial_order + 1;

double evaluate(const double* coefficients, int degree, double t) {
  double value = coefficients[degree];
  for (int i = degree - 1; i >= 0; --i) value = value * t + coefficients[i];
  return value;
}

/// Newton's method, held inside a bracket on which the polynomial is monotonic.
double refine(const double* coefficients, int degree, Interval bracket, bool rising) {
  const double tolerance = 1e-9 * (bracket.to - bracket.from);
  double t = 0.5 * (bracket.from + bracket.to);
  double last_step = infinity;
  for (int turn = 0; turn < 200; ++turn) {
    double value = coefficients[degree];
    double slope = 0;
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
int solve(const double* coefficients, int degree, Interval range, double* roots) {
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
  int pieces = solve(derivative, degree - 1, range, cuts);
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

}  // namespace

int solve_polynomial(std::span<const double> coefficients, Interval range, double* roots) {
  int degree = static_cast<int>(coefficients.size()) - 1;
  while (degree > 0 && coefficients[degree] == 0) --degree;
  if (degree < 1 || range.empty()) return 0;
  return solve(coefficients.data(), degree, range, roots);
}

}  // namespace sdl
