#include "core/math/roots.h"

#include <catch2/catch.hpp>
#include <vector>

#include "core/math/bezier.h"
#include "core/math/circle.h"
#include "core/math/polynomial_roots.h"
#include "core/math/power.h"
#include "core/math/random.h"

namespace sdl {
namespace {

using Numbers = std::vector<double>;

Numbers polynomial_with_roots(const Numbers& roots, double factor = 1) {
  Numbers terms{factor};
  for (const double root : roots) {
    terms.insert(terms.begin(), 0);
    for (std::size_t i = 0; i + 1 < terms.size(); ++i) terms[i] -= root * terms[i + 1];
  }
  return terms;
}

/// One in each of `count` equal parts of the range from 0 to `scale`.
Numbers spread_roots(Random& random, int count, double scale) {
  Numbers roots;
  for (int i = 0; i < count; ++i) roots.push_back(scale * (i + 0.1 + 0.8 * random.uniform()) / count);
  return roots;
}

Numbers solved(const Numbers& terms, Interval range) {
  Numbers roots;
  any_polynomial_root(terms, range, [&](double t) {
    roots.push_back(t);
    return false;
  });
  return roots;
}

template <int Degree>
Numbers roots_of(const Bezier<double, Degree>& curve) {
  Numbers roots;
  for_each_root(curve, [&](double u) { roots.push_back(u); });
  return roots;
}

void check_close(const Numbers& found, const Numbers& expected, double tolerance) {
  REQUIRE(found.size() == expected.size());
  for (std::size_t i = 0; i < found.size(); ++i) CHECK(std::abs(found[i] - expected[i]) <= tolerance);
}

TEST_CASE("A parabola's roots come from its control points") {
  const Vec2 both = both_roots({3, -5, 3});
  CHECK(std::min(both.x, both.y) == Approx(0.25));
  CHECK(std::max(both.x, both.y) == Approx(0.75));
  for (const double middle : {-4.0, -1e-9, 0.0, 0.5, 7.0}) {
    for (const double sign : {-1.0, 1.0}) {
      const Bezier<double, 2> curve{-sign, middle, 2 * sign};
      const double root = only_root(curve);
      CHECK((root > 0 && root < 1));
      CHECK(std::abs(curve.at(root)) < 1e-14);
    }
  }
}

TEST_CASE("The arc tangent for lanes is the library's") {
  Random random(1);
  for (int i = 0; i < 10'000; ++i) {
    const Vec2 point = (random.uniform_pair() - 0.5) * Vec2(1, std::pow(10, i % 7 - 3));
    REQUIRE(std::abs(lane_atan2(point.y, point.x) - std::atan2(point.y, point.x)) < 1e-15);
  }
  for (const double x : {-1.0, -0.0, 0.0, 1.0}) {
    for (const double y : {-1.0, -0.0, 0.0, 1.0}) CHECK(lane_atan2(y, x) == std::atan2(y, x));
  }
}

TEST_CASE("A quadratic keeps its small root beside a huge one") {
  double roots[2];
  REQUIRE(solve_quadratic(1, -0.5e9, 1, roots) == 2);
  CHECK(roots[0] == Approx(1e-9).epsilon(1e-14));
  CHECK(roots[1] == Approx(1e9).epsilon(1e-14));
}

TEST_CASE("A quadratic may be linear, constant or without roots") {
  double roots[2];
  REQUIRE(solve_quadratic(0, 1, -6, roots) == 1);
  CHECK(roots[0] == 3);
  CHECK(solve_quadratic(0, 0, 1, roots) == 0);
  CHECK(solve_quadratic(1, 0, 1, roots) == 0);
}

TEST_CASE("A polynomial's roots are found in order at every scale") {
  Random random(1);
  for (const double scale : {1e-8, 1e-4, 1.0, 1e4, 1e8}) {
    for (int degree = 1; degree <= 8; ++degree) {
      for (const double factor : {1e-30, -1.0, 1e30}) {
        const Numbers roots = spread_roots(random, degree, scale);
        check_close(solved(polynomial_with_roots(roots, factor), {-scale, 3 * scale}), roots, 1e-9 * scale);
      }
    }
  }
}

TEST_CASE("Small roots are exact within a vast range") {
  check_close(solved(polynomial_with_roots({-2, 1e-3, 1, 1e5}), {-1e12, 1e12}), {-2, 1e-3, 1, 1e5}, 1e-9);
}

TEST_CASE("The quick power agrees with the library's") {
  for (const double base : {0.0, 0.3, 0.999, 1.0, 1.7}) {
    for (const double exponent : {0.0, 0.5, 1.0, 2.0, 2.5, 7.0, 40.0, 1024.0, 1025.0})
      CHECK(raised(base, exponent) == Approx(std::pow(base, exponent)).epsilon(1e-12));
  }
}

TEST_CASE("Only roots within the range are given") {
  const Numbers terms = polynomial_with_roots({1, 2, 3, 4});
  check_close(solved(terms, {1.5, 3.5}), {2, 3}, 1e-12);
  CHECK(solved(terms, {4.5, 9}).empty());
  CHECK(solved(terms, {9, 0}).empty());
}

TEST_CASE("Leading zeros lower the degree") {
  check_close(solved({-6, 2, 0, 0, 0}, {0, 9}), {3}, 1e-15);
  CHECK(solved({1, 0, 0}, {0, 9}).empty());
  CHECK(solved({0, 0, 0}, {0, 9}).empty());
}

TEST_CASE("Roots a millionth apart are told apart") {
  const Numbers roots{0.3, 0.300001, 0.7, 0.9};
  const Numbers terms = polynomial_with_roots(roots);
  check_close(solved(terms, {0, 1}), roots, 1e-9);
  check_close(roots_of(PowerSeries<4>{terms[0], terms[1], terms[2], terms[3], terms[4]}.up_to(1)), roots,
              1e-9);
}

TEST_CASE("A polynomial in Bezier form has the same roots and values") {
  Random random(2);
  for (int turn = 0; turn < 50; ++turn) {
    const Numbers roots = spread_roots(random, 6, 1);
    PowerSeries<6> series{};
    std::copy_n(polynomial_with_roots(roots).begin(), 7, series.terms.begin());
    const Bezier<double, 6> curve = series.up_to(1);
    check_close(roots_of(curve), roots, 1e-10);
    const double u = random.uniform();
    CHECK(curve.at(u) == Approx(series.about(u).terms[0]).margin(1e-14));
    CHECK(curve.split(u)[1].at(0.5) == Approx(curve.raised().at((1 + u) / 2)).margin(1e-14));
  }
}

TEST_CASE("A root at a shared end belongs to just one of the two polynomials") {
  const auto halves = Cubic<double>{-3, -1, 1, 3}.split(0.5);
  REQUIRE(halves[0].back() == 0);
  CHECK(roots_of(halves[0]).size() + roots_of(halves[1]).size() == 1);
}

}  // namespace
}  // namespace sdl
