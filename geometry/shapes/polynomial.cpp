#include "geometry/shapes/polynomial.h"

#include <bit>
#include <utility>

#include "core/math/polynomial_roots.h"
#include "geometry/shapes/quartic_march.h"

namespace sdl {
namespace {

using Term = Polynomial::Term;

SDL_KERNEL int exponent_of(double value) {
  return static_cast<int>(std::bit_cast<std::uint64_t>(value) >> 52 & 0x7ff) - 1023;
}

/// A polynomial in the distance along a ray.
struct RayPolynomial {
  int size = 0;
  double coefficients[limits::polynomial_order + 1];

  /// Multiplies by `start` + `rate`·t.
  SDL_KERNEL void multiply(double start, double rate) {
    double carried = 0;
    for (int i = 0; i < size; ++i)
      carried = std::exchange(coefficients[i], coefficients[i] * start + carried) * rate;
    coefficients[size++] = carried;
  }

  SDL_KERNEL void add(const double* others, int count) {
    while (size < count) coefficients[size++] = 0;
    for (int i = 0; i < count; ++i) coefficients[i] += others[i];
  }

  /// No root is farther from zero than this: Fujiwara's bound, rounded up to a power of two.
  SDL_KERNEL double root_reach() const {
    int degree = size - 1;
    while (degree > 0 && coefficients[degree] == 0) --degree;
    int exponent = -300;
    const int leading = exponent_of(coefficients[degree]);
    for (int i = 0; i < degree; ++i) {
      if (coefficients[i] != 0)
        exponent = std::max(exponent, (exponent_of(coefficients[i]) - leading + 1) / (degree - i));
    }
    return std::bit_cast<double>(static_cast<std::uint64_t>(1025 + std::min(exponent, 1000)) << 52);
  }
};

/// Horner's rule in the coordinate `Axis`, over the terms from `next` on that have the same powers of the
/// earlier ones. Moves `next` past them.
template <int Axis>
SDL_KERNEL void substitute(const Term*& next, const Term* end, const Ray& ray, RayPolynomial& sum) {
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

/// Lists the coefficients of the terms that are `powers` times any product of up to `order` coordinates from
/// `axis` on: first those without that axis, then those with it.
void list_densely(std::span<const Term> terms, std::array<std::uint8_t, 3> powers, int axis, int order,
                  std::vector<double>& dense) {
  if (order == 0 || axis == 3) {
    const auto term =
        std::find_if(terms.begin(), terms.end(), [&](const Term& t) { return t.powers == powers; });
    return dense.push_back(term != terms.end() ? term->coefficient : 0);
  }
  list_densely(terms, powers, axis + 1, order, dense);
  ++powers[axis];
  list_densely(terms, powers, axis, order - 1, dense);
}

/// Horner's rule over such a list. Moves `next` past it.
template <int Axis, int Order>
SDL_KERNEL [[gnu::always_inline]] inline auto substitute_densely(const double*& next, const Ray& ray) {
  if constexpr (Order == 0 || Axis == 3) {
    return std::array<double, 1>{*next++};
  } else {
    const auto without = substitute_densely<Axis + 1, Order>(next, ray);
    const auto factor = substitute_densely<Axis, Order - 1>(next, ray);
    std::array<double, Order + 1> sum{factor[0] * ray.origin[Axis] + without[0]};
#pragma GCC unroll 4
    for (int i = 1; i <= Order; ++i) {
      sum[i] = factor[i - 1] * ray.direction[Axis];
      if constexpr (Axis < 2) sum[i] += without[i];
      if (i < Order) sum[i] += factor[i] * ray.origin[Axis];
    }
    return sum;
  }
}

SDL_KERNEL [[gnu::noinline]] void substitute_sparsely(std::span<const Term> terms, const Ray& ray,
                                                      RayPolynomial& sum) {
  const Term* next = terms.data();
  if (!terms.empty()) substitute<0>(next, next + terms.size(), ray, sum);
}

SDL_KERNEL RayPolynomial along(const Polynomial& shape, const Ray& ray) {
  RayPolynomial sum;
  const double* next = shape.dense;
  const auto take = [&](const auto& coefficients) {
    for (std::size_t i = 0; i < coefficients.size(); ++i) sum.coefficients[i] = coefficients[i];
    sum.size = coefficients.size();
  };
  if (next == nullptr) {
    substitute_sparsely(shape.terms, ray, sum);
  } else if (shape.order == 4) {
    take(substitute_densely<0, 4>(next, ray));
  } else {
    take(substitute_densely<0, 3>(next, ray));
  }
  return sum;
}

struct ValueAndGradient {
  double value;
  Vec3 gradient{0};
};

/// The same at a point.
template <int Axis, int Order>
SDL_KERNEL [[gnu::always_inline]] inline ValueAndGradient evaluate_densely(const double*& next,
                                                                           const Vec3& point) {
  if constexpr (Order == 0 || Axis == 3) {
    return {*next++};
  } else {
    ValueAndGradient sum = evaluate_densely<Axis + 1, Order>(next, point);
    const ValueAndGradient factor = evaluate_densely<Axis, Order - 1>(next, point);
    sum.value += factor.value * point[Axis];
    if constexpr (Order > 1 && Axis < 1) sum.gradient.y += factor.gradient.y * point[Axis];
    if constexpr (Order > 1 && Axis < 2) sum.gradient.z += factor.gradient.z * point[Axis];
    sum.gradient[Axis] = Order > 1 ? factor.value + factor.gradient[Axis] * point[Axis] : factor.value;
    return sum;
  }
}

SDL_KERNEL [[gnu::always_inline]] inline ValueAndGradient evaluate_densely(const Polynomial& shape,
                                                                           const Vec3& point) {
  const double* next = shape.dense;
  return shape.order == 4 ? evaluate_densely<0, 4>(next, point) : evaluate_densely<0, 3>(next, point);
}

/// A copy, which a loop over lanes can read.
template <int Order>
auto dense_coefficients(const Polynomial& shape) {
  std::array<double, Order == 4 ? 35 : 20> dense;
  std::copy_n(shape.dense, dense.size(), dense.begin());
  return dense;
}

template <int Order>
[[gnu::flatten]] void find_gradients(const Polynomial& shape, const ShapePoints<packet_size>& at,
                                     Packet<Surface>& surfaces) {
  const auto dense = dense_coefficients<Order>(shape);
  compute(surfaces, at.count, [&, &points = at.points](int lane) {
    const double* next = dense.data();
    return Surface{evaluate_densely<0, Order>(next, points[lane]).gradient};
  });
}

/// Measuring from the point nearest the origin keeps the small roots when the ray starts far away.
SDL_KERNEL double nearest_origin(const Ray& ray, const Interval& range) {
  const double nearest = -dot(ray.origin, ray.direction) / length_squared(ray.direction);
  const double later = nearest > range.from ? nearest : double{range.from};
  return later < range.to ? later : double{range.to};
}

/// Fujiwara's bound on the roots. A square root and a fourth root enclose its cube root.
template <std::size_t Size>
double fujiwara_bound(const std::array<double, Size>& terms) {
  const double scale = 1 / std::abs(terms[Size - 1]);
  const auto ratio = [&](std::size_t below) {
    return below < Size ? std::abs(terms[Size - 1 - below]) * scale : 0;
  };
  const auto larger = [](double a, double b) { return a > b ? a : b; };
  return 2.01 * larger(ratio(1),
                       std::sqrt(larger(larger(ratio(2), ratio(3)), std::sqrt(larger(ratio(3), ratio(4))))));
}

template <int Order>
[[gnu::flatten]] void search_densely(const Polynomial& shape, const RaySpans<>& rays, Packet<double>& found) {
  const auto dense = dense_coefficients<Order>(shape);
  Packet<double> starts = rays.starts, ends = rays.ends, shifts;
  if (shape.extent.finite()) {
    for_each_lane(rays.count, [&, box = shape.extent](int lane) {
      const Interval inside = box.clip(rays[lane], {starts[lane], ends[lane]});
      starts.set(lane, inside.from), ends.set(lane, inside.to);
    });
  }
  QuarticMarch march;
  for_each_lane(rays.count, [&](int lane) {
    const Interval range{starts[lane], ends[lane]};
    const double shift = nearest_origin(rays[lane], range);
    const double* next = dense.data();
    const auto terms = substitute_densely<0, Order>(next, {rays[lane].at(shift), rays.directions[lane]});
    const double reach = fujiwara_bound(terms);
    const Interval stretch{range.from - shift < -reach ? -reach : range.from - shift,
                           range.to - shift > reach ? reach : range.to - shift};
    march.start(lane, {terms[0], terms[1], terms[2], terms[3], Order == 4 ? terms[Order] : 0}, stretch);
    // A ray along an asymptote has no bound.
    shifts.set(lane, stretch.to < 1e60 ? shift : std::numeric_limits<double>::quiet_NaN());
  });
  march.find_roots(rays.count, found);
  compute(found, rays.count, [&](int lane) { return shifts[lane] + found[lane]; });
}

/// The powers of a point's coordinates, from -1 on, so that a derivative needs no special case.
class PointPowers {
 public:
  SDL_KERNEL PointPowers(const Vec3& point, int order) {
    powers_[0] = powers_[1] = Vec3(1);
    for (int i = 1; i <= order; ++i) powers_[i + 1] = powers_[i] * point;
  }

  SDL_KERNEL double term(int i, int j, int k) const {
    return powers_[i + 1].x * powers_[j + 1].y * powers_[k + 1].z;
  }

 private:
  Vec3 powers_[limits::polynomial_order + 2];
};

}  // namespace

Polynomial Polynomial::from(Arena& arena, std::vector<Term> terms) {
  std::erase_if(terms, [](const Term& term) { return term.coefficient == 0; });
  std::sort(terms.begin(), terms.end(), [](const Term& a, const Term& b) { return a.powers > b.powers; });
  Polynomial shape{arena.adopt(std::move(terms))};
  for (const auto& [powers, coefficient] : shape.terms)
    shape.order = std::max(shape.order, powers[0] + powers[1] + powers[2]);
  if (shape.order <= 4) {
    std::vector<double> dense;
    list_densely(shape.terms, {}, 0, std::max(shape.order, 3), dense);
    shape.dense = arena.adopt(std::move(dense)).data();
  }
  return shape;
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

SDL_KERNEL bool Polynomial::contains(const Vec3& point) const {
  if (dense != nullptr) return evaluate_densely(*this, point).value < 0;
  const PointPowers at(point, order);
  double value = 0;
  for (const auto& [powers, coefficient] : terms)
    value += coefficient * at.term(powers[0], powers[1], powers[2]);
  return value < 0;
}

SDL_KERNEL [[gnu::flatten]] void Polynomial::for_each_hit(const Ray& ray, HitSink& sink) const {
  const bool is_finite = extent.finite();
  const Interval range = is_finite ? extent.clip(ray, sink.range()) : sink.range();
  if (range.empty()) return;
  const double shift = nearest_origin(ray, range);
  const RayPolynomial curve = along(*this, {ray.at(shift), ray.direction});
  if (curve.size == 0) return;
  const double reach = is_finite ? infinity : curve.root_reach();
  any_polynomial_root(std::span(curve.coefficients, curve.size),
                      {std::max(range.from - shift, -reach), std::min(range.to - shift, reach)},
                      [&](double root) { return sink.offer(shift + root); });
}

void Polynomial::find_first_crossings(const RaySpans<>& rays, FirstCrossings& crossings) const {
  Packet<double>& found = crossings.t;
  order == 4 ? search_densely<4>(*this, rays, found) : search_densely<3>(*this, rays, found);
}

SDL_KERNEL Surface Polynomial::surface_at(const Vec3& point, const Hit&) const {
  if (dense != nullptr) return {evaluate_densely(*this, point).gradient};
  const PointPowers at(point, order);
  Vec3 gradient(0);
  for (const auto& [powers, coefficient] : terms) {
    const auto [i, j, k] = powers;
    gradient +=
        coefficient * Vec3(i * at.term(i - 1, j, k), j * at.term(i, j - 1, k), k * at.term(i, j, k - 1));
  }
  return {gradient};
}

void Polynomial::find_surfaces(const ShapePoints<packet_size>& at, Packet<Surface>& surfaces) const {
  if (dense != nullptr)
    return order == 4 ? find_gradients<4>(*this, at, surfaces) : find_gradients<3>(*this, at, surfaces);
  for (int lane = 0; lane < at.count; ++lane) surfaces.set(lane, surface_at(at.points[lane], {}));
}

}  // namespace sdl
