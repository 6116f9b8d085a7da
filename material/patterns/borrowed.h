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

/// The field of a blob, or the function of an isosurface.
struct Potential {
  const Solid* solid;
  double threshold;
  double sign;
  MaterialTraits called;
  bool subtracts_threshold = false;

  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const {
    return sign * (potential_at(*solid, p) - (subtracts_threshold ? threshold : 0));
  }
};

/// Only for pigments.
struct UserDefinedColor {
  const Function* channels[5] = {};  ///< Null for one that is 0.
  MaterialTraits called;

  bool opaque() const { return channels[3] == nullptr && channels[4] == nullptr; }

  SDL_KERNEL Color color(const Vec3& p) const {
    float terms[5];
    for (int i = 0; i < 5; ++i)
      terms[i] = channels[i] != nullptr ? static_cast<float>(evaluate(*channels[i], p)) : 0;
    return {{terms[0], terms[1], terms[2]}, terms[3], terms[4]};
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
