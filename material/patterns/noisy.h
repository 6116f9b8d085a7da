#pragma once

#include "core/noise/lanes.h"
#include "material/patterns/context.h"

// Patterns made of noise.
namespace sdl {

struct Spotted {
  template <int N>
  SDL_KERNEL static void values(const Packet<Vec3, N>& points, Count<N> count,
                                const PatternSettings& settings, Packet<double, N>& results) {
    noise(points, count, settings.generator(), results);
  }
};

/// Differs only in its default colours.
struct Bozo : Spotted {};

struct Bumps : Spotted {
  template <int N>
  SDL_KERNEL static void tilts(const Packet<Vec3, N>& points, Count<N> count, const PatternSettings&,
                               Packet<Vec3, N>& results) {
    vector_noise(points, count, results);
  }
};

struct Dents {
  template <int N>
  SDL_KERNEL static void values(const Packet<Vec3, N>& points, Count<N> count,
                                const PatternSettings& settings, Packet<double, N>& results) {
    Spotted::values(points, count, settings, results);
    compute(results, count, [&](int lane) { return square(results[lane]) * results[lane]; });
  }

  template <int N>
  SDL_KERNEL static void tilts(const Packet<Vec3, N>& points, Count<N> count, const PatternSettings& settings,
                               Packet<Vec3, N>& results) {
    Packet<double, N> depths;
    values(points, count, settings, depths);
    Bumps::tilts(points, count, settings, results);
    compute(results, count, [&](int lane) { return depths[lane] * results[lane]; });
  }
};

/// Adds up what `shape` makes of each octave of noise, each at half the weight of the one before.
template <int Octaves, int N, class Shape>
SDL_KERNEL void sum_octaves(const Packet<Vec3, N>& points, Count<N> count, int generator, Shape shape,
                            Packet<double, N>& sums) {
  Packet<float, N> octaves[Octaves];
  noise_octaves(points, count, 2, generator, octaves);
  compute(sums, count, [&](int lane) {
    float sum = 0;
#pragma GCC unroll 10
    for (int i = 0; i < Octaves; ++i) sum += shape(octaves[i][lane]) / static_cast<float>(1 << i);
    return sum;
  });
}

struct Granite {
  SDL_KERNEL static auto vein(int generator) {
    return
        [gain = generator == 1 ? 1.0F : 2.0F](float n) { return std::min(0.5F, gain * std::abs(0.5F - n)); };
  }

  template <int N>
  SDL_KERNEL static void values(const Packet<Vec3, N>& points, Count<N> count,
                                const PatternSettings& settings, Packet<double, N>& results) {
    Packet<Vec3, N> scaled;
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

  template <int N>
  SDL_KERNEL static void values(const Packet<Vec3, N>& points, Count<N> count,
                                const PatternSettings& settings, Packet<double, N>& results) {
    sum_octaves<10>(points, count, settings.generator(), fold(settings.generator()), results);
  }

  template <int N>
  SDL_KERNEL static void tilts(const Packet<Vec3, N>& points, Count<N> count, const PatternSettings& settings,
                               Packet<Vec3, N>& results) {
    fill(results, count, Vec3(0));
    for (double frequency = 1, weight = 1; frequency <= 512; frequency *= 2, weight /= 2) {
      Packet<Vec3, N> scaled;
      Packet<Vec3, N> octave;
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

  template <int N>
  SDL_KERNEL void values(const Packet<Vec3, N>& points, Count<N> count, const PatternSettings& settings,
                         Packet<double, N>& results) const {
    settings.stir(points, count, 1.3 * turbulence, results);
    for (int lane = 0; lane < count; ++lane) results.set(lane, band(points.z[lane], results[lane]));
  }
};

/// Bare `turbulence` does not move the point of marble and wood: it is part of their formulas.
struct Marble {
  template <int N>
  SDL_KERNEL static void values(const Packet<Vec3, N>& points, Count<N> count,
                                const PatternSettings& settings, Packet<double, N>& results) {
    settings.stir(points, count, settings.turbulence.amount.x, results);
    compute(results, count, [&](int lane) { return points.x[lane] + results[lane]; });
  }
};

struct Wood {
  SDL_KERNEL static double ring(const Vec3& p, const Vec3& amount, const Vec3& swirl) {
    const Vec3 turns = amount * (p + swirl);
    return length(Vec2(p.x + sine_of_turns(turns.x), p.y + sine_of_turns(turns.y)));
  }

  template <int N>
  SDL_KERNEL static void values(const Packet<Vec3, N>& points, Count<N> count,
                                const PatternSettings& settings, Packet<double, N>& results) {
    const Vec3 amount = settings.turbulence.amount;
    if (amount == Vec3(0))
      return compute(results, count, [&](int lane) { return length(Vec2(points[lane])); });
    Packet<Vec3, N> swirls;
    vector_turbulence(points, count, settings.turbulence.shape, swirls);
    compute(results, count, [&](int lane) { return ring(points[lane], amount, swirls[lane]); });
  }
};

}  // namespace sdl
