#pragma once

#if defined(__SSE2__) && !defined(SDL_DEVICE)
#include <xmmintrin.h>
#endif

namespace sdl {

/// While it lives, its thread takes denormal numbers for zero. A packet's unused lanes hold anything, and
/// Intel's processors take a hundred times as long over those.
class NoDenormals {
#if defined(__SSE2__) && !defined(SDL_DEVICE)
 public:
  NoDenormals() { _mm_setcsr(before_ | flush_inputs_and_results); }
  ~NoDenormals() { _mm_setcsr(before_); }
  NoDenormals(const NoDenormals&) = delete;
  NoDenormals& operator=(const NoDenormals&) = delete;

 private:
  static constexpr unsigned flush_inputs_and_results = 0x8040;
  const unsigned before_ = _mm_getcsr();
#endif
};

}  // namespace sdl
