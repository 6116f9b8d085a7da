#pragma once

#include "core/noise_octaves.h"
#include "material/patterns/context.h"

// Patterns made of noise.
namespace sdl {

struct Spotted {
  SDL_KERNEL double value(const Vec3& p, const PatternContext& context) const {
    return context.settings.noise(p);
  }
};

/// Differs only in its default colours.
struct Bozo : Spotted {};

struct Bumps : Spotted {
  SDL_KERNEL Vec3 tilt(const Vec3& p, const PatternContext&) const { return vector_noise(p); }
};

struct Dents {
  SDL_KERNEL double value(const Vec3& p, const PatternContext& context) const {
    const double n = context.settings.noise(p);
    return n * n * n;
  }

  SDL_KERNEL Vec3 tilt(const Vec3& p, const PatternContext& context) const {
    return value(p, context) * vector_noise(p);
  }
};

/// Adds up what `shape` makes of each octave of noise, each at half the weight of the one before.
template <int Count, class Shape>
SDL_KERNEL float sum_octaves(const Vec3& p, int generator, Shape shape) {
  float octaves[Count];
  noise_octaves(p, 2, generator, octaves);
  float sum = 0;
#pragma GCC unroll 10
  for (int i = 0; i < Count; ++i) sum += shape(octaves[i]) / static_cast<float>(1 << i);
  return sum;
}

struct Granite {
  SDL_KERNEL double value(const Vec3& p, const PatternContext& context) const {
    const int generator = context.settings.generator();
    const float gain = generator == 1 ? 1 : 2;
    return sum_octaves<6>(4.0 * p, generator,
                          [&](float n) { return std::min(0.5F, gain * std::abs(0.5F - n)); });
  }
};

struct Wrinkles {
  SDL_KERNEL double value(const Vec3& p, const PatternContext& context) const {
    const int generator = context.settings.generator();
    const float gain = generator == 1 ? 1 : 2;
    return 0.5 * sum_octaves<10>(p, generator, [&](float n) {
             return std::min(std::max(gain * (n - 0.5F) + 0.5F, 0.0F), 1.0F);
           });
  }

  SDL_KERNEL Vec3 tilt(const Vec3& p, const PatternContext&) const {
    Vec3 sum{0};
    for (double frequency = 1, weight = 1; frequency <= 512; frequency *= 2, weight /= 2) {
      sum += weight * abs(vector_noise(frequency * p));
    }
    return sum;
  }
};

struct Agate {
  double turbulence = 1;

  SDL_KERNEL double value(const Vec3& p, const PatternContext& context) const {
    const double band = 0.5 + 0.5 * sine_of_turns(context.settings.stir(p, 1.3 * turbulence) + 1.1 * p.z);
    return std::pow(static_cast<float>(band), 0.77F);
  }
};

/// Bare `turbulence` does not move the point of marble and wood: it is part of their formulas.
struct Marble {
  SDL_KERNEL double value(const Vec3& p, const PatternContext& context) const {
    return p.x + context.settings.stir(p, context.settings.turbulence.amount.x);
  }
};

struct Wood {
  SDL_KERNEL double value(const Vec3& p, const PatternContext& context) const {
    const TurbulenceWarp& turbulence = context.settings.turbulence;
    if (turbulence.amount == Vec3(0)) return length(Vec2(p));
    const Vec3 turns = turbulence.amount * (p + vector_turbulence(p, turbulence.shape));
    return length(Vec2(p.x + sine_of_turns(turns.x), p.y + sine_of_turns(turns.y)));
  }
};

}  // namespace sdl
