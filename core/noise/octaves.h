#pragma once

#include <span>

#include "core/kernel.h"
#include "core/math/vector.h"

namespace sdl {

SDL_CONSTANT int most_octaves = 10;

/// `noise` at `point`, and at each `lambda` times the one before: as many as `results` holds, up to
/// `most_octaves`. It is faster than a call for each.
SDL_LARGE_KERNEL void noise_octaves(const Vec3& point, double lambda, int generator,
                                    std::span<float> results);

}  // namespace sdl
