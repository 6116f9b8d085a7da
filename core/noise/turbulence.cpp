#include "core/noise/noise.h"
#include "core/noise/octaves.h"

namespace sdl {

SDL_KERNEL double turbulence(const Vec3& point, const Turbulence& shape, int generator) {
  float values[most_octaves];
  const int count = std::clamp(shape.octaves, 1, most_octaves);
  noise_octaves(point, shape.lambda, generator, std::span(values, count));
  const auto term = [&](int i) { return generator == 1 ? values[i] : 2 * values[i] - 0.5F; };
  float sum = std::min(std::max(term(0), 0.0F), 1.0F);
  float weight = shape.omega;
  for (int i = 1; i < count; ++i, weight *= shape.omega) sum += weight * term(i);
  return sum;
}

}  // namespace sdl
