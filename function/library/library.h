#pragma once

#include "function/expression.h"

namespace sdl {

/// What `function { internal(N) }` names. It has one of two forms. A formula joins the caller's tape, where
/// its constants fold and it runs in SIMD; `evaluate` is for what needs a loop, and runs a point at a time.
struct LibraryFunction {
  int number;
  std::string_view name;
  int parameter_count;  ///< With x, y and z.
  Expression (*formula)(const Expression* arguments) = nullptr;
  /// One more argument for `evaluate`. It is worked out on the tape, and so only once if it is constant.
  Expression (*derived)(const Expression* arguments) = nullptr;
  int octaves_argument = -1;  ///< Which argument counts octaves, if any does.

  SDL_LARGE_KERNEL double evaluate(const double* arguments, const NoiseSettings& noise) const;
  Expression call(Graph& graph, std::span<const Expression> arguments) const;
};

/// Null if there is none.
const LibraryFunction* find_library_function(int number);

}  // namespace sdl
