#pragma once

#include <bit>

#include "core/kernel.h"

namespace sdl {

/// The place of the lowest bit that is set. There must be one.
SDL_KERNEL inline int lowest_bit(unsigned bits) {
#ifdef __CUDA_ARCH__
  return __ffs(static_cast<int>(bits)) - 1;
#else
  return std::countr_zero(bits);
#endif
}

}  // namespace sdl
