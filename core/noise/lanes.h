#pragma once

#include "core/noise/noise.h"
#include "core/noise/octaves.h"
#include "core/packet.h"

// Noise for packets. It is fastest where neighbouring lanes share a cell of the lattice, and agrees with
// that of single points to about 1e-6.
namespace sdl {

void noise_octaves(const Packet<Vec3>& points, int count, double lambda, int generator,
                   std::span<Packet<float>> results);
void turbulence(const Packet<Vec3>& points, int count, const Turbulence& shape, int generator,
                Packet<double>& results);
void vector_turbulence(const Packet<Vec3>& points, int count, const Turbulence& shape, Packet<Vec3>& results);

inline void noise(const Packet<Vec3>& points, int count, int generator, Packet<double>& results) {
  Packet<float> noises;
  noise_octaves(points, count, 2, generator, std::span(&noises, 1));
  compute(results, count, [&](int lane) { return noises[lane]; });
}

inline void vector_noise(const Packet<Vec3>& points, int count, Packet<Vec3>& results) {
  vector_turbulence(points, count, {.octaves = 1}, results);
}

// A single point has no neighbours, and puts its octaves side by side instead.

SDL_KERNEL inline void noise_octaves(const Packet<Vec3, 1>& points, int, double lambda, int generator,
                                     std::span<Packet<float, 1>> results) {
  float octaves[most_octaves];
  noise_octaves(points[0], lambda, generator, std::span(octaves, results.size()));
  for (std::size_t i = 0; i < results.size(); ++i) results[i].set(0, octaves[i]);
}

SDL_KERNEL inline void turbulence(const Packet<Vec3, 1>& points, int, const Turbulence& shape, int generator,
                                  Packet<double, 1>& results) {
  results.set(0, turbulence(points[0], shape, generator));
}

SDL_KERNEL inline void vector_turbulence(const Packet<Vec3, 1>& points, int, const Turbulence& shape,
                                         Packet<Vec3, 1>& results) {
  results.set(0, vector_turbulence(points[0], shape));
}

SDL_KERNEL inline void noise(const Packet<Vec3, 1>& points, int, int generator, Packet<double, 1>& results) {
  results.set(0, noise(points[0], generator));
}

SDL_KERNEL inline void vector_noise(const Packet<Vec3, 1>& points, int, Packet<Vec3, 1>& results) {
  results.set(0, vector_noise(points[0]));
}

}  // namespace sdl
