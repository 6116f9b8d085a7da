#include <catch2/catch.hpp>

#include "core/error.h"
#include "core/math/random.h"
#include "function/batch.h"
#include "function/builtins.h"
#include "function/graph.h"

namespace sdl {
namespace {

struct Workbench {
  Arena arena;
  NoiseSettings settings;
  Graph graph{arena, settings};
  Expression x = graph.variable();
  Expression y = graph.variable();
  Expression z = graph.variable();

  const Function& compile(Expression result) { return *graph.compile(std::array{x, y, z}, {&result, 1}); }

  long count(Expression result, Op op) {
    const auto code = compile(result).code;
    return std::count_if(code.begin(), code.end(), [&](const Instruction& step) { return step.op == op; });
  }
};

/// On lines of points of many lengths, since both noise and the SIMD functions have cases that depend on it.
void check_batch_agrees(const Function& function, double tolerance) {
  REQUIRE(can_batch(function));
  Random random(7);
  for (int line = 0; line < 60; ++line) {
    PointBatch points;
    for (Batch& coordinates : points) {
      const double start = line == 0 ? 0 : (random.uniform() - 0.3) * (line % 10 == 9 ? 1e6 : 4);
      const double step = (random.uniform() - 0.5) * std::pow(10.0, -line % 3);
      for (int i = 0; i < batch_size; ++i) coordinates[i] = start + i * step;
    }
    Batch results;
    evaluate_batch(function, points, results);
    for (int i = 0; i < batch_size; ++i) {
      const double expected = evaluate(function, {points[0][i], points[1][i], points[2][i]});
      REQUIRE(std::isnan(results[i]) == std::isnan(expected));
      if (!std::isnan(expected)) REQUIRE(results[i] == Approx(expected).epsilon(tolerance).margin(tolerance));
    }
  }
}

TEST_CASE_METHOD(Workbench, "constants fold, and a repeated subexpression is worked out once") {
  const Expression wave = sin(x * (sqrt(Expression(16)) - 1) + 2);
  const Expression sum = wave + sin(3 * x + 2) * y;
  CHECK(count(sum, Op::Sin) == 1);
  CHECK(count(sum, Op::Affine) == 1);
  CHECK(count(sum, Op::Sqrt) == 0);
  CHECK(evaluate(compile(sum), {1, 2, 0}) == Approx(3 * std::sin(5)));
}

TEST_CASE_METHOD(Workbench, "whole powers become products") {
  CHECK(count(pow(x, 8), Op::Multiply) == 3);
  CHECK(evaluate(compile(pow(x, -3) + pow(y, 0)), {-2, 0, 0}) == 0.875);
}

TEST_CASE_METHOD(Workbench, "dividing by a constant rounds as division does") {
  CHECK(evaluate(compile(x / 49), {49, 0, 0}) == 1);
}

TEST_CASE_METHOD(Workbench, "a long function needs few registers") {
  Expression sum;
  for (int i = 0; i < 5000; ++i) sum = min(sum, square(x - i) - y * i);
  CHECK(compile(sum).register_count < 10);
}

TEST_CASE_METHOD(Workbench, "a short loop unrolls once its bounds are known") {
  const Expression counter = graph.variable();
  const Function& series = compile(graph.loop(Op::Sum, counter, 1, x, counter * sin(y)));
  CHECK_FALSE(can_batch(series));
  CHECK(evaluate(series, {4.5, 1, 0}) == Approx(10 * std::sin(1)));
  CHECK(std::isnan(evaluate(series, {infinity, 1, 0})));

  const Function& unrolled = compile(graph.call(series, std::array<Expression, 3>{4, z, 0})[0]);
  CHECK(can_batch(unrolled));
  CHECK(evaluate(unrolled, {0, 0, 1}) == Approx(10 * std::sin(1)));
  CHECK_THROWS_AS(graph.call(series, std::array<Expression, 3>{1e12, z, 0}), InputError);
}

TEST_CASE_METHOD(Workbench, "every built-in gives the same in SIMD") {
  const std::array arguments{x, y, z};
  for (const Builtin& builtin : builtins()) {
    INFO(builtin.name);
    const auto used = std::span(arguments).first(std::min(builtin.most_arguments, 3));
    check_batch_agrees(compile(Expression::of(builtin, used)), 1e-8);
  }
}

TEST_CASE_METHOD(Workbench, "arithmetic and comparisons give the same in SIMD") {
  for (const Op op : {Op::Add, Op::Subtract, Op::Multiply, Op::Divide, Op::Less, Op::LessEqual, Op::Equal}) {
    check_batch_agrees(compile(Expression::of(op, {2 * x + 1, max(y, 1)})), 0);
  }
}

TEST_CASE_METHOD(Workbench, "noise gives the same in SIMD, and follows a generator that is chosen later") {
  const Function& function = compile(Expression::of(Op::Noise, {x, y, z, 0}));
  for (settings.generator = 1; settings.generator <= 3; ++settings.generator) {
    CHECK(evaluate(function, {0.3, 0.4, 0.5}) == noise({0.3, 0.4, 0.5}, settings.generator));
    check_batch_agrees(function, 1e-6);
  }
}

}  // namespace
}  // namespace sdl
