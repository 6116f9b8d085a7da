#pragma once

#include "core/math/vector.h"

namespace sdl {

/// Scene-wide choices that may be written after the patterns and functions that depend on them, which
/// therefore hold a pointer to the scene's one copy.
struct NoiseSettings {
  int generator = 2;
  int wave_count = 10;
};

struct Turbulence {
  int octaves = 6;
  float omega = 0.5F;
  float lambda = 2;
};

/// In [0, 1]. `generator` is 1, 2 or 3.
SDL_LARGE_KERNEL double noise(const Vec3& point, int generator);
SDL_LARGE_KERNEL Vec3 vector_noise(const Vec3& point);
SDL_LARGE_KERNEL double turbulence(const Vec3& point, const Turbulence& shape, int generator);
SDL_LARGE_KERNEL Vec3 vector_turbulence(const Vec3& point, const Turbulence& shape);

}  // namespace sdl
