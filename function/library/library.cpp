#include "function/library/library.h"

#include "function/graph.h"
#include "function/library/families.h"

namespace sdl {

Expression LibraryFunction::call(Graph& graph, std::span<const Expression> arguments) const {
  if (formula != nullptr) return formula(arguments.data());
  std::vector<Expression> inputs(arguments.begin(), arguments.end());
  if (derived != nullptr) inputs.push_back(derived(arguments.data()));
  return graph.add({.op = Op::LibraryFunction, .data = this}, inputs);
}

const LibraryFunction* find_library_function(int number) {
  for (const auto family : {algebraic_functions(), solid_functions(), fractal_functions()}) {
    for (const LibraryFunction& function : family) {
      if (function.number == number) return &function;
    }
  }
  return nullptr;
}

}  // namespace sdl
