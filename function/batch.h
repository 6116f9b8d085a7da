#pragma once

#include "core/noise/batch.h"
#include "function/function.h"

namespace sdl {

/// The x, y and z of some points.
using PointBatch = std::array<Batch, 3>;

/// Whether `evaluate_batch` can run the function: it calls no pattern, spline, loop or the like.
bool can_batch(const Function& function);

/// Whether the function is made only of operations whose results cannot jump.
bool is_continuous(const Function& function);

/// Infinite unless the function is a polynomial.
double degree(const Function& function);

/// The SIMD twin of `evaluate`, for a float function of at most three parameters.
SDL_KERNEL void evaluate_batch(const Function& function, const PointBatch& points, Batch& results);

}  // namespace sdl
