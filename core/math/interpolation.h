#pragma once

#include <cstdint>

#include "core/math/vector.h"

namespace sdl {

/// The weights of the samples around a place that lies between samples 0 and 1.
template <int Count>
struct SampleWeights {
  static constexpr int first = 1 - Count / 2;
  float weights[Count];

  template <class Sample>
  SDL_KERNEL auto sum(Sample sample) const {
    auto total = sample(first) * weights[0];
    for (int i = 1; i < Count; ++i) total = total + sample(first + i) * weights[i];
    return total;
  }
};

SDL_KERNEL inline SampleWeights<2> linear_weights(float t) { return {{1 - t, t}}; }

/// The Catmull-Rom spline.
SDL_KERNEL inline SampleWeights<4> cubic_weights(float t) {
  const float s = 1 - t;
  return {{-0.5F * t * s * s, s * (1 + t - 1.5F * t * t), t * (1 + s - 1.5F * s * s), -0.5F * s * t * t}};
}

enum class GridInterpolation : std::uint8_t { None, Trilinear, Tricubic };

/// The value at a place `past` some sample of a grid. `sample(step)` gives that one's neighbours.
template <class Sample>
SDL_KERNEL float interpolated(GridInterpolation kind, const Vec3f& past, Sample sample) {
  const auto blend = [&](const auto& x, const auto& y, const auto& z) {
    return z.sum([&](int k) {
      return y.sum([&](int j) { return x.sum([&](int i) { return sample(glm::ivec3(i, j, k)); }); });
    });
  };
  if (kind == GridInterpolation::None) return sample(glm::ivec3(0));
  return kind == GridInterpolation::Trilinear
             ? blend(linear_weights(past.x), linear_weights(past.y), linear_weights(past.z))
             : blend(cubic_weights(past.x), cubic_weights(past.y), cubic_weights(past.z));
}

}  // namespace sdl
