#pragma once

#include <span>
#include <string_view>

namespace sdl {

/// A function from floats to a float. One row serves scene expressions and function bodies.
struct Builtin {
  std::string_view name;
  int least_arguments;
  int most_arguments;
  double (*evaluate)(const double* arguments, int count);
};

std::span<const Builtin> builtins();

}  // namespace sdl
