#pragma once

#include "core/noise_packet.h"
#include "material/patterns/context.h"

// Patterns made of noise.
namespace sdl {

struct Spotted {
  SDL_KERNEL double value(const Vec3& p, const PatternContext& context) const {
    return context.settings.noise(p);
  }

  static void values(const Packet<Vec3>& points, int count, const PatternSettings& settings,
                     Packet<double>& results) {
    Packet<float> noises;
    noise_octaves(points, count, 2, settings.generator(), std::span(&noises, 1));
    compute(results, count, [&](int lane) { return noises[lane]; });
  }
};

/// Differs only in its default colours.
struct Bozo : Spotted {};

struct Bumps : Spotted {
  SDL_KERNEL Vec3 tilt(const Vec3& p, const PatternContext&) const { return vector_noise(p); }

  static void tilts(const Packet<Vec3>& points, int count, const PatternSettings&, Packet<Vec3>& results) {
    vector_turbulence(points, count, {.octaves = 1}, results);
  }
};

struct Dents {
  SDL_KERNEL double value(const Vec3& p, const PatternContext& context) const {
    const double n = context.settings.noise(p);
    return n * n * n;
  }

  SDL_KERNEL Vec3 tilt(const Vec3& p, const PatternContext& context) const {
    return value(p, context) * vector_noise(p);
  }

  static void values(const Packet<Vec3>& points, int count, const PatternSettings& settings,
                     Packet<double>& results) {
    Spotted::values(points, count, settings, results);
    compute(results, count, [&](int lane) { return square(results[lane]) * results[lane]; });
  }

  static void tilts(const Packet<Vec3>& points, int count, const PatternSettings& settings,
                    Packet<Vec3>& results) {
    Packet<double> depths;
    values(points, count, settings, depths);
    Bumps::tilts(points, count, settings, results);
    compute(results, count, [&](int lane) { return depths[lane] * results[lane]; });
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

template <int Count, class Shape>
void sum_octaves(const Packet<Vec3>& points, int count, int generator, Shape shape, Packet<double>& sums) {
  Packet<float> octaves[Count];
  noise_octaves(points, count, 2, generator, octaves);
  compute(sums, count, [&](int lane) {
    float sum = 0;
#pragma GCC unroll 10
    for (int i = 0; i < Count; ++i) sum += shape(octaves[i][lane]) / static_cast<float>(1 << i);
    return sum;
  });
}

struct Granite {
  SDL_KERNEL static auto vein(int generator) {
    return
        [gain = generator == 1 ? 1.0F : 2.0F](float n) { return std::min(0.5F, gain * std::abs(0.5F - n)); };
  }

  SDL_KERNEL double value(const Vec3& p, const PatternContext& context) const {
    const int generator = context.settings.generator();
    return sum_octaves<6>(4.0 * p, generator, vein(generator));
  }

  static void values(const Packet<Vec3>& points, int count, const PatternSettings& settings,
                     Packet<double>& results) {
    Packet<Vec3> scaled;
    compute(scaled, count, [&](int lane) { return 4.0 * points[lane]; });
    sum_octaves<6>(scaled, count, settings.generator(), vein(settings.generator()), results);
  }
};

struct Wrinkles {
  SDL_KERNEL static auto fold(int generator) {
    return [gain = generator == 1 ? 1.0F : 2.0F](float n) {
      return 0.5F * std::min(std::max(gain * (n - 0.5F) + 0.5F, 0.0F), 1.0F);
    };
  }

  SDL_KERNEL double value(const Vec3& p, const PatternContext& context) const {
    const int generator = context.settings.generator();
    return sum_octaves<10>(p, generator, fold(generator));
  }

  static void values(const Packet<Vec3>& points, int count, const PatternSettings& settings,
                     Packet<double>& results) {
    sum_octaves<10>(points, count, settings.generator(), fold(settings.generator()), results);
  }

  SDL_KERNEL Vec3 tilt(const Vec3& p, const PatternContext&) const {
    Vec3 sum{0};
    for (double frequency = 1, weight = 1; frequency <= 512; frequency *= 2, weight /= 2) {
      sum += weight * abs(vector_noise(frequency * p));
    }
    return sum;
  }

  static void tilts(const Packet<Vec3>& points, int count, const PatternSettings& settings,
                    Packet<Vec3>& results) {
    fill(results, count, Vec3(0));
    for (double frequency = 1, weight = 1; frequency <= 512; frequency *= 2, weight /= 2) {
      Packet<Vec3> scaled;
      Packet<Vec3> octave;
      compute(scaled, count, [&](int lane) { return frequency * points[lane]; });
      Bumps::tilts(scaled, count, settings, octave);
      compute(results, count, [&](int lane) { return results[lane] + weight * abs(octave[lane]); });
    }
  }
};

struct Agate {
  double turbulence = 1;

  SDL_KERNEL static double band(double z, double stirred) {
    return std::pow(static_cast<float>(0.5 + 0.5 * sine_of_turns(stirred + 1.1 * z)), 0.77F);
  }

  SDL_KERNEL double value(const Vec3& p, const PatternContext& context) const {
    return band(p.z, context.settings.stir(p, 1.3 * turbulence));
  }

  void values(const Packet<Vec3>& points, int count, const PatternSettings& settings,
              Packet<double>& results) const {
    settings.stir(points, count, 1.3 * turbulence, results);
    compute(results, count, [&](int lane) { return band(points.z[lane], results[lane]); });
  }
};

/// Bare `turbulence` does not move the point of marble and wood: it is part of their formulas.
struct Marble {
  SDL_KERNEL double value(const Vec3& p, const PatternContext& context) const {
    return p.x + context.settings.stir(p, context.settings.turbulence.amount.x);
  }

  static void values(const Packet<Vec3>& points, int count, const PatternSettings& settings,
                     Packet<double>& results) {
    settings.stir(points, count, settings.turbulence.amount.x, results);
    compute(results, count, [&](int lane) { return points.x[lane] + results[lane]; });
  }
};

struct Wood {
  SDL_KERNEL static double ring(const Vec3& p, const Vec3& amount, const Vec3& swirl) {
    const Vec3 turns = amount * (p + swirl);
    return length(Vec2(p.x + sine_of_turns(turns.x), p.y + sine_of_turns(turns.y)));
  }

  SDL_KERNEL double value(const Vec3& p, const PatternContext& context) const {
    const TurbulenceWarp& turbulence = context.settings.turbulence;
    if (turbulence.amount == Vec3(0)) return length(Vec2(p));
    return ring(p, turbulence.amount, vector_turbulence(p, turbulence.shape));
  }

  static void values(const Packet<Vec3>& points, int count, const PatternSettings& settings,
                     Packet<double>& results) {
    const Vec3 amount = settings.turbulence.amount;
    if (amount == Vec3(0))
      return compute(results, count, [&](int lane) { return length(Vec2(points[lane])); });
    Packet<Vec3> swirls;
    vector_turbulence(points, count, settings.turbulence.shape, swirls);
    compute(results, count, [&](int lane) { return ring(points[lane], amount, swirls[lane]); });
  }
};

}  // namespace sdl
