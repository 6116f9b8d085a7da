#pragma once

#include "function/function.h"
#include "material/patterns/context.h"

// Patterns that take their value from something else in the language.
namespace sdl {

struct FunctionPattern {
  const Function* function;
  MaterialTraits called;  ///< Of the patterns and pigments that it evaluates.

  explicit FunctionPattern(const Function* source);

  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const {
    return wrap_above_one(evaluate(*function, p));
  }
};

/// `pigment_pattern`.
struct GreyOfPigment {
  Pigment pigment;

  template <int N>
  SDL_KERNEL void values(const PointPacket<N>& at, Packet<double, N>& results) const {
    Packet<Color, N> colors;
    find_colors(pigment, at, colors);
    compute(results, at.count(), [&](int i) { return grey(colors.rgb[i]); });
  }
};

}  // namespace sdl
