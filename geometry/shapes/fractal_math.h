#pragma once

#ifdef __CUDACC__
#include <cuda/std/complex>
namespace complex_numbers = cuda::std;
#else
#include <complex>
namespace complex_numbers = std;
#endif

#include "core/math/vector.h"

// What the fractal shapes share.
namespace sdl::fractal_math {

using Complex = complex_numbers::complex<double>;

/// Without the care for infinities that makes the library's product slow.
SDL_KERNEL inline Complex times(const Complex& a, const Complex& b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

SDL_KERNEL inline double magnitude_squared(const Complex& z) { return square(z.real()) + square(z.imag()); }

/// The stop after `t`, for a step in the shape's units. `unit` is the ray's distance for one of those.
SDL_KERNEL inline double stop_after(double t, double step, double unit, double end) {
  const double least = 1e-15 * t + 1e-300;
  const double next = t + (step * unit > least ? step * unit : least);
  return next < end ? next : end;
}

inline constexpr double crossing_tolerance = 1e-9;

}  // namespace sdl::fractal_math
