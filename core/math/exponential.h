#pragma once

#include <bit>
#include <cstdint>
#include <numbers>

#include "core/color.h"

// Exponentials and logarithms with no call and no branch, so that a loop over lanes becomes SIMD code. Each
// is good to a few units in the last place.
namespace sdl {

/// Far below the smallest normal number it gives 0, and far above the largest it stays finite.
template <class Real>
SDL_KERNEL [[gnu::always_inline]] inline Real lane_exp(Real x) {
  constexpr bool is_double = sizeof(Real) == 8;
  using Bits = std::conditional_t<is_double, std::uint64_t, std::uint32_t>;
  constexpr Real most = is_double ? 700 : 87;
  constexpr Real rounder = is_double ? 0x1.8p52 : 0x1.8p23;
  const Real within = x > most ? most : x;
  const Real shifted = within * std::numbers::log2e_v<Real> + rounder;
  const Real whole = shifted - rounder;
  // The first part of ln 2 is short enough for an exact product.
  const Real rest = within - whole * Real(0.693359375) + whole * Real(2.1219444005469058277e-4);
  Real sum = 1;
#pragma GCC unroll 12
  for (int term = is_double ? 12 : 6; term > 0; --term) sum = 1 + sum * (rest * (Real(1) / Real(term)));
  const Bits scale = (std::bit_cast<Bits>(shifted) + (is_double ? 1023 : 127)) << (is_double ? 52 : 23);
  return x < -most ? 0 : sum * std::bit_cast<Real>(scale);
}

SDL_KERNEL [[gnu::always_inline]] inline Rgb lane_exp(const Rgb& x) {
  return {lane_exp(x.r), lane_exp(x.g), lane_exp(x.b)};
}

/// Of a positive number. 0 gives about -709.
SDL_KERNEL [[gnu::always_inline]] inline double lane_log(double x) {
  constexpr std::uint64_t one = 0x3ff0000000000000;
  constexpr std::uint64_t root_of_half = 0x3fe6a09e667f3bcd;
  const std::uint64_t biased = (std::bit_cast<std::uint64_t>(x) + (one - root_of_half)) >> 52;
  const double exponent = std::bit_cast<double>(biased | 0x4330000000000000) - (0x1p52 + 1023);
  const auto near_one = std::bit_cast<double>(std::bit_cast<std::uint64_t>(x) + one - (biased << 52));
  const double ratio = (near_one - 1) / (near_one + 1);
  double sum = 0;
#pragma GCC unroll 9
  for (int odd = 17; odd > 0; odd -= 2) sum = sum * (ratio * ratio) + 2.0 / odd;
  return exponent * std::numbers::ln2 + ratio * sum;
}

/// The base is not negative, and the exponent is positive.
SDL_KERNEL [[gnu::always_inline]] inline double lane_pow(double base, double exponent) {
  const double power = lane_exp(exponent * lane_log(base));
  return base > 0 ? power : 0;
}

}  // namespace sdl
