#pragma once

#include <cstddef>
#include <span>

#include "core/kernel.h"

namespace sdl {

/// How many values pass a test, where those that do come first. A GPU cannot call `std::partition_point`.
template <class T, class Test>
SDL_KERNEL std::size_t count_leading(std::span<T> values, Test passes) {
  std::size_t low = 0;
  for (std::size_t high = values.size(); low < high;) {
    const std::size_t middle = (low + high) / 2;
    passes(values[middle]) ? low = middle + 1 : high = middle;
  }
  return low;
}

}  // namespace sdl
