#pragma once

#include "core/math/power.h"
#include "material/patterns/context.h"

// What becomes of a pattern's raw value.
namespace sdl {

/// For a frequency other than 0.
SDL_KERNEL inline double cycled(double raw, float frequency, float phase) {
  // A little over 1, so that a value of exactly 1 stays at the top of its map.
  constexpr double period = 1.00001;
  const double value = frequency * raw + phase;
  return std::abs(value) >= period ? value - period * std::trunc(value * (1 / period)) : value;
}

SDL_KERNEL inline double wrap_below_zero(double value) { return value < 0 ? fraction(value) : value; }

/// Calls `use` with the function that gives a cycled value its wave's shape.
template <class Use>
SDL_KERNEL auto with_wave(const PatternSettings& settings, Use use) {
  switch (settings.wave) {
    case Wave::Sine: return use([](double value) { return 0.5 + 0.5 * sine_of_turns(value); });
    case Wave::Triangle: return use([](double value) { return triangle_wave(value); });
    case Wave::Scallop: return use([](double value) { return std::abs(sine_of_turns(value / 2)); });
    case Wave::Cubic: return use([](double value) { return value * value * (3 - 2 * value); });
    case Wave::Poly: return use([&](double value) { return raised<double>(value, settings.poly_exponent); });
    case Wave::Ramp:
    case Wave::Raw: break;
  }
  return use([](double value) { return value; });
}

}  // namespace sdl
