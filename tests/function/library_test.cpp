#include "function/library/library.h"

#include <catch2/catch.hpp>
#include <fstream>
#include <set>
#include <sstream>

#include "core/memory/arena.h"
#include "function/graph.h"

namespace sdl {
namespace {

/// Through a tape, on which the arguments after the first `variables` are constants.
double value_of(const LibraryFunction& function, const std::vector<double>& arguments, int variables) {
  const NoiseSettings noise;
  Arena arena;
  Graph graph(arena, noise);
  std::vector<Expression> inputs(arguments.begin(), arguments.end());
  for (int i = 0; i < variables; ++i) inputs[i] = graph.variable();
  const Expression result = function.call(graph, inputs);
  double value = 0;
  evaluate(*graph.compile(std::span(inputs).first(variables), {&result, 1}),
           std::span(arguments).first(variables), &value);
  return value;
}

TEST_CASE("every internal function has the values that POV-Ray prints") {
  std::ifstream table("function/library_probes.tsv");
  std::string line;
  std::getline(table, line);
  std::set<int> numbers;
  while (std::getline(table, line)) {
    INFO(line);
    std::istringstream row(line);
    int number = 0;
    std::string name;
    double expected = 0;
    row >> number >> name >> expected;
    std::vector<double> arguments;
    for (double argument = 0; row >> argument;) arguments.push_back(argument);

    const LibraryFunction* const function = find_library_function(number);
    REQUIRE(function != nullptr);
    REQUIRE(function->name == name);
    REQUIRE(function->parameter_count == static_cast<int>(arguments.size()));
    const double value = value_of(*function, arguments, 3);
    CHECK(value == Approx(expected).epsilon(1e-5).margin(1e-5));
    CHECK(value_of(*function, arguments, function->parameter_count) == Approx(value).margin(1e-9));
    numbers.insert(number);
  }
  CHECK(numbers.size() == 78);
}

TEST_CASE("a fractal of absurdly many octaves is cut short") {
  const LibraryFunction& ridged = *find_library_function(59);
  CHECK(value_of(ridged, {0.3, 0.4, 0.6, 1, 2, 1e18, 0.7, 0.9, 2}, 3) ==
        Approx(value_of(ridged, {0.3, 0.4, 0.6, 1, 2, 30, 0.7, 0.9, 2}, 3)));
}

}  // namespace
}  // namespace sdl
