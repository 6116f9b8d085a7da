#pragma once

#include <span>

#include "core/math/vector.h"

namespace sdl {

/// A compiled user function: immutable, and owned by an arena. function/tape.h defines it.
struct Function;

SDL_KERNEL int parameter_count(const Function& function);
/// 1 for a float; 2 to 5 for a spline, transform or pigment function, whose 5 are a colour.
SDL_KERNEL int result_count(const Function& function);

SDL_LARGE_KERNEL void evaluate(const Function& function, std::span<const double> arguments, double* results);
/// For a float function of at most three parameters.
SDL_LARGE_KERNEL double evaluate(const Function& function, const Vec3& point);

}  // namespace sdl
