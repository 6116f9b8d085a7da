#include "geometry/shapes/polynomial.h"

#include <bit>
#include <utility>

#include "core/limits.h"
#include "core/roots.h"

namespace sdl {
namespace {

using Term = Polynomial::Term;

int exponent_of(double value) {
  return static_cast<int>(std::bit_cast<std::uint64_t>(value) >> 52 & 0x7ff) - 1023;
}

/// A polynomial in the distance along a ray.
struct RayPolynomial {
  int size = 0;
  double coefficients[limits::polynomial_order + 1];

  /// Multiplies by `start` + `rate`·t.
  void multiply(double start, double rate) {
    double carried = 0;
    for (int i = 0; i < size; ++i)
      carried = std::exchange(coefficients[i], coefficients[i] * start + carried) * rate;
    coefficients[size++] = carried;
  }

  void add(const double* others, int count) {
    while (size < count) coefficients[size++] = 0;
    for (int i = 0; i < count; ++i) coefficients[i] += others[i];
  }

  /// No root is farther from zero than this: Fujiwara's bound, rounded up to a power of two.
  double root_reach() const {
    int degree = size - 1;
    while (degree > 0 && coefficients[degree] == 0) --degree;
    int exponent = -300;
    for (int i = 0; i < degree; ++i) {
      if (coefficients[i] == 0) continue;
      const int gap = std::clamp(exponent_of(coefficients[i] / coefficients[degree]), -1000, 1000);
      exponent = std::max(exponent, gap / (degree - i));
    }
    return std::ldexp(4.0, exponent);
  }
};

/// Horner's rule in the coordinate `Axis`, over the terms from `next` on that have the same powers of the
/// earlier ones. Moves `next` past them.
template <int Axis>
void substitute(const Term*& next, const Term* end, const Ray& ray, RayPolynomial& sum) {
  const Term& first = *next;
  const auto has_power = [&](int power) {
    return next != end && next->powers[Axis] == power && (Axis < 1 || next->powers[0] == first.powers[0]) &&
           (Axis < 2 || next->powers[1] == first.powers[1]);
  };
  for (int power = first.powers[Axis]; power >= 0; --power) {
    if (sum.size > 0) sum.multiply(ray.origin[Axis], ray.direction[Axis]);
    if (!has_power(power)) continue;
    if constexpr (Axis == 2) {
      sum.add(&next++->coefficient, 1);
    } else {
      RayPolynomial factor;
      substitute<Axis + 1>(next, end, ray, factor);
      sum.add(factor.coefficients, factor.size);
    }
  }
}

RayPolynomial along(std::span<const Term> terms, const Ray& ray) {
  RayPolynomial sum;
  const Term* next = terms.data();
  if (!terms.empty()) substitute<0>(next, next + terms.size(), ray, sum);
  return sum;
}

double whole_power(double base, int exponent) {
  double product = 1;
  for (int i = 0; i < exponent; ++i) product *= base;
  return product;
}

double term_at(const Vec3& point, int x_power, int y_power, int z_power) {
  return whole_power(point.x, x_power) * whole_power(point.y, y_power) * whole_power(point.z, z_power);
}

}  // namespace

Polynomial Polynomial::from(Arena& arena, std::vector<Term> terms) {
  std::erase_if(terms, [](const Term& term) { return term.coefficient == 0; });
  std::sort(terms.begin(), terms.end(), [](const Term& a, const Term& b) { return a.powers > b.powers; });
  return {arena.adopt(std::move(terms))};
}

Polynomial Polynomial::tanglecube(Arena& arena, double threshold) {
  Polynomial shape = from(arena, {{{4, 0, 0}, 1},
                                  {{0, 4, 0}, 1},
                                  {{0, 0, 4}, 1},
                                  {{2, 0, 0}, -5},
                                  {{0, 2, 0}, -5},
                                  {{0, 0, 2}, -5},
                                  {{0, 0, 0}, threshold}});
  // Each axis adds (x² − 2.5)² − 6.25, so x is greatest where the other two add their least.
  shape.extent =
      Box3::around(Vec3(0), Vec3(1.0001 * std::sqrt(2.5 + std::sqrt(tanglecube_limit - threshold))));
  return shape;
}

bool Polynomial::contains(const Vec3& point) const {
  double value = 0;
  for (const auto& [powers, coefficient] : terms)
    value += coefficient * term_at(point, powers[0], powers[1], powers[2]);
  return value < 0;
}

[[gnu::flatten]] void Polynomial::for_each_hit(const Ray& ray, HitSink& sink) const {
  const Interval range = extent.clip(ray, sink.range());
  if (range.empty()) return;
  // Measuring from the point nearest the origin keeps the small roots when the ray starts far away.
  const double shift =
      std::clamp(-dot(ray.origin, ray.direction) / length_squared(ray.direction), range.from, range.to);
  const RayPolynomial curve = along(terms, {ray.at(shift), ray.direction});
  const double reach = extent.finite() ? infinity : curve.root_reach();
  double roots[limits::polynomial_order];
  const int count =
      solve_polynomial(std::span(curve.coefficients, curve.size),
                       {std::max(range.from - shift, -reach), std::min(range.to - shift, reach)}, roots);
  for (int i = 0; i < count; ++i) {
    if (sink.offer(shift + roots[i])) return;
  }
}

Surface Polynomial::surface_at(const Vec3& point, const Hit&) const {
  Vec3 gradient(0);
  for (const auto& [powers, coefficient] : terms) {
    const auto [i, j, k] = powers;
    gradient += coefficient * Vec3(i * term_at(point, i - 1, j, k), j * term_at(point, i, j - 1, k),
                                   k * term_at(point, i, j, k - 1));
  }
  return {gradient};
}

}  // namespace sdl
