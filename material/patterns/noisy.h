#pragma once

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

struct Granite {
  SDL_KERNEL double value(const Vec3& p, const PatternContext& context) const {
    const int generator = context.settings.generator();
    double sum = 0;
    for (double frequency = 4, weight = 1; frequency <= 128; frequency *= 2, weight /= 2) {
      const double swing = std::abs(0.5 - noise(frequency * p, generator));
      sum += weight * (generator == 1 ? swing : std::min(0.5, 2 * swing));
    }
    return sum;
  }
};

struct Wrinkles {
  SDL_KERNEL double value(const Vec3& p, const PatternContext& context) const {
    const int generator = context.settings.generator();
    return 0.5 * sum_octaves(p, [&](const Vec3& scaled) {
             const double n = noise(scaled, generator);
             return generator == 1 ? n : saturate(2 * n - 0.5);
           });
  }

  SDL_KERNEL Vec3 tilt(const Vec3& p, const PatternContext&) const {
    return sum_octaves(p, [](const Vec3& scaled) { return abs(vector_noise(scaled)); });
  }

 private:
  template <class Octave>
  SDL_KERNEL static auto sum_octaves(const Vec3& p, Octave octave) -> decltype(octave(p)) {
    auto sum = octave(p);
    for (double frequency = 2, weight = 0.5; frequency <= 512; frequency *= 2, weight /= 2) {
      sum += weight * octave(frequency * p);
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
