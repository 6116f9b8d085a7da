#pragma once

#include "core/noise/lanes.h"
#include "material/points.h"
#include "material/warp.h"

namespace sdl {

/// `Raw` leaves a `potential` as it is, and is a ramp for any other pattern.
enum class Wave : std::uint8_t { Ramp, Sine, Triangle, Scallop, Cubic, Poly, Raw };

/// The modifiers that all patterns share, but for transformations and warps.
struct PatternSettings {
  const NoiseSettings* scene_noise = nullptr;
  TurbulenceWarp turbulence;  ///< Written outside any `warp`.
  float frequency = 1;
  float phase = 0;
  float poly_exponent = 1;
  Wave wave = Wave::Ramp;
  std::uint8_t own_generator = 0;  ///< 0 to follow the scene.

  SDL_KERNEL int generator() const { return own_generator != 0 ? own_generator : scene_noise->generator; }
  SDL_KERNEL double noise(const Vec3& point) const { return sdl::noise(point, generator()); }

  /// Scalar turbulence, which some patterns add to their value.
  template <int N>
  SDL_KERNEL void stir(const Packet<Vec3, N>& points, Count<N> count, double amount,
                       Packet<double, N>& results) const {
    if (amount == 0) return fill(results, count, 0);
    sdl::turbulence(points, count, turbulence.shape, generator(), results);
    compute(results, count, [&](int lane) { return amount * results[lane]; });
  }
};

/// What a pattern may consult beside the point.
struct PatternContext {
  const PatternSettings& settings;
  const SurfaceInfo& surface;
};

/// Puts a surface that lies in a cell's wall wholly on one side of it.
SDL_CONSTANT double cell_nudge = 1e-10;

/// sin(2π turns), to within 1e-9 and several times faster than the library's.
SDL_KERNEL inline double sine_of_turns(double turns) {
  const double near_zero = turns - std::nearbyint(turns);
  const double x = 2 * pi * std::copysign(0.25 - std::abs(0.25 - std::abs(near_zero)), near_zero);
  const double s = x * x;
  const double s2 = s * s;
  const double low = (1 - s * (1.0 / 6)) + s2 * (1.0 / 120 - s * (1.0 / 5040));
  const double high = (1.0 / 362880 - s * (1.0 / 39916800)) + s2 * (1.0 / 6227020800);
  return std::clamp(x * (low + s2 * s2 * high), -1.0, 1.0);
}

SDL_KERNEL inline double triangle_wave(double value) { return 1 - std::abs(2 * fraction(value) - 1); }

/// Wraps a value above 1; those below 0 are wrapped later, after frequency and phase.
SDL_KERNEL inline double wrap_above_one(double value) { return value > 1 ? fraction(value) : value; }

}  // namespace sdl
