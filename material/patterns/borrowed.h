#pragma once

#include "function/lanes.h"
#include "material/patterns/context.h"

// Patterns that take their value from something else in the language.
namespace sdl {

/// `called` is of the patterns and pigments that the function evaluates.
template <int N>
SDL_KERNEL void evaluate_at(const Function& function, const MaterialTraits& called, const PointPacket<N>& at,
                            Packet<double, N>& results) {
  if constexpr (N > 1) {
    if (!goes_point_by_point(at, called)) return evaluate(function, at.points, at.count(), &results);
  }
  for (int i = 0; i < at.count(); ++i) results.set(i, evaluate(function, at.points[i]));
}

struct FunctionPattern {
  const Function* function;
  MaterialTraits called;  ///< Of the patterns and pigments that it evaluates.

  explicit FunctionPattern(const Function* source);

  template <int N>
  SDL_KERNEL void values(const PointPacket<N>& at, Packet<double, N>& results) const {
    evaluate_at(*function, called, at, results);
    compute(results, at.count(), [&](int i) { return wrap_above_one(results[i]); });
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

  template <int N>
  SDL_KERNEL void find_colors(const PointPacket<N>& at, Packet<Color, N>& colors) const {
    Packet<float, N>* const terms[] = {&colors.rgb.x, &colors.rgb.y, &colors.rgb.z, &colors.filter,
                                       &colors.transmit};
    for (int term = 0; term < 5; ++term) {
      Packet<double, N> values;
      channels[term] != nullptr ? evaluate_at(*channels[term], called, at, values)
                                : fill(values, at.count(), 0);
      compute(*terms[term], at.count(), [&](int i) { return static_cast<float>(values[i]); });
    }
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
