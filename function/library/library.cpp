#include "function/library/library.h"

#include "function/library/families.h"

namespace sdl {

const LibraryFunction* find_library_function(int number) {
  for (const auto family : {algebraic_functions(), solid_functions(), fractal_functions()}) {
    for (const LibraryFunction& function : family) {
      if (function.number == number) return &function;
    }
  }
  return nullptr;
}

}  // namespace sdl
