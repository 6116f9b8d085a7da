#include "function/enclosure.h"

#include <catch2/catch.hpp>

#include "core/math/random.h"
#include "core/math/spline.h"
#include "function/builtins.h"
#include "function/graph.h"

namespace sdl {
namespace {

struct EnclosureBench {
  Arena arena;
  NoiseSettings settings;
  Graph graph{arena, settings};
  Expression u = graph.variable();
  Expression v = graph.variable();

  /// On random rectangles, the bounds hold the values, and where there is no flaw, their differences too.
  void check_holds(Expression result) {
    const Function& function = *graph.compile(std::array{u, v}, {&result, 1});
    Random random(3);
    int smooth = 0;
    for (int trial = 0; trial < 400; ++trial) {
      const Vec2 low = 4.0 * random.uniform_pair() - 2.0;
      const Vec2 size = (random.uniform_pair() + 0.1) * std::pow(10.0, -trial % 3);
      Enclosure bounds;
      enclose(
          function,
          std::array{Enclosure::ramp(0, low.x, low.x + size.x), Enclosure::ramp(1, low.y, low.y + size.y)},
          &bounds);
      const Vec2 place = 0.25 + 0.5 * random.uniform_pair();
      const auto at = [&](int i, int j) {
        return evaluate(function, {low + size * (place + 0.25 * Vec2(i, j)), 0});
      };
      const auto holds = [&](Range range, double value) {
        return (range + Range(-1e-9, 1e-9) * (1 + std::abs(at(0, 0)))).holds(value);
      };
      if (bounds.unbounded != 0) continue;
      if (std::isnan(at(0, 0))) {
        REQUIRE((bounds.torn || bounds.value.empty()));
        continue;
      }
      REQUIRE(holds(bounds.value, at(0, 0)));
      if (bounds.rough != Vec2(0)) continue;
      ++smooth;
      REQUIRE(holds(bounds.slope[0], 2 * (at(1, 0) - at(-1, 0))));
      REQUIRE(holds(bounds.slope[1], 2 * (at(0, 1) - at(0, -1))));
      REQUIRE(holds(bounds.bend[0], 16 * (at(1, 0) - 2 * at(0, 0) + at(-1, 0))));
      REQUIRE(holds(bounds.bend[1], 16 * (at(0, 1) - 2 * at(0, 0) + at(0, -1))));
      REQUIRE(holds(bounds.twist, 4 * (at(1, 1) - at(1, -1) - at(-1, 1) + at(-1, -1))));
    }
    CHECK(smooth > 20);
  }
};

TEST_CASE_METHOD(EnclosureBench, "enclosures hold every built-in function and its derivatives") {
  const Expression arguments[] = {u * v + 0.5 * u, square(v) - u, sin(u), v};
  for (const Builtin& builtin : builtins()) {
    if (builtin.name.starts_with("bitwise")) continue;
    INFO(builtin.name);
    check_holds(Expression::of(builtin, std::span(arguments).first(std::min(builtin.most_arguments, 4))));
  }
}

TEST_CASE_METHOD(EnclosureBench, "enclosures hold quotients, powers, comparisons and loops") {
  check_holds(u / (v + u * v));
  for (const double exponent : {-1.5, 0.3, 2.5, 65.0, 66.0}) check_holds(pow(0.3 * (u + v), exponent));
  for (const Op op : {Op::Less, Op::LessEqual, Op::Equal})
    check_holds(u * Expression::of(op, {u, square(v)}));
  const Expression counter = graph.variable();
  check_holds(graph.loop(Op::Sum, counter, 1, 700, sin(u * counter + v) / square(counter)));
}

TEST_CASE_METHOD(EnclosureBench, "enclosures hold every kind of spline") {
  const auto knots = Spline::arranged({{-2, {1}}, {-1, {0}}, {-0.2, {2}}, {0.1, {-1}}, {1, {0.5}}, {2, {3}}});
  const Expression place = u + u * v;
  for (const auto kind :
       {Spline::Kind::Linear, Spline::Kind::Quadratic, Spline::Kind::Cubic, Spline::Kind::Natural}) {
    check_holds(
        graph.add_terms({.op = Op::Spline, .data = arena.make(Spline{kind, 2, knots})}, {&place, 1}, 1)[0]);
  }
}

}  // namespace
}  // namespace sdl
