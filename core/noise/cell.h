#pragma once

#include "core/noise/lattice.h"

// Noise blends the ramps at the eight corners of the lattice cell around a point. This header finds them, and
// holds the plain form of the blend; noise.cpp has the SIMD form.
namespace sdl {

struct NoiseCell {
  Vec3 position;                ///< Within the cell.
  const float* ramps[2][2][2];  ///< By the corner's x, y and z.
};

inline constexpr std::uint32_t hash_origin = 10000;

/// Calls `use(i, j, k, hash)` for each corner of a cell, whose indices count from `hash_origin`.
template <class Use>
SDL_KERNEL [[gnu::always_inline]] inline void hash_corners(std::uint32_t x, std::uint32_t y, std::uint32_t z,
                                                           Use use) {
#pragma GCC unroll 8
  for (unsigned n = 0; n < 8; ++n) {
    const unsigned i = n / 4, j = n / 2 % 2, k = n % 2;
    use(i, j, k, lattice_hash(x + i, y + j, z + k) % 256);
  }
}

/// The cell of generators 1 and 2, and of vector noise.
SDL_KERNEL [[gnu::always_inline]] inline NoiseCell hashed_cell(const Vec3& point) {
  const Vec3 corner = floor(point);
  NoiseCell cell;
  cell.position = point - corner;
  hash_corners(lattice_index(corner.x) + hash_origin, lattice_index(corner.y) + hash_origin,
               lattice_index(corner.z) + hash_origin,
               [&](int i, int j, int k, unsigned hash) { cell.ramps[i][j][k] = &noise_ramps[hash]; });
  return cell;
}

inline constexpr double gradient_shift = 10000000.023157213;

/// The cell of generator 3.
SDL_KERNEL [[gnu::always_inline]] inline NoiseCell gradient_cell(const Vec3& point) {
  constexpr unsigned period = GradientLattice::period;
  const Vec3 shifted = point + gradient_shift;
  const Vec3 corner = floor(shifted);
  const std::uint32_t x = lattice_index(corner.x);
  const std::uint32_t y = lattice_index(corner.y);
  const std::uint32_t z = lattice_index(corner.z);
  const auto& shuffle = gradient_lattice.shuffle;
  NoiseCell cell;
  cell.position = shifted - corner;
#pragma GCC unroll 8
  for (unsigned n = 0; n < 8; ++n) {
    const unsigned i = n / 4, j = n / 2 % 2, k = n % 2;
    const unsigned column = shuffle[(shuffle[(x + i) % period] + y + j) % period];
    cell.ramps[i][j][k] = gradient_lattice.ramps[(column + z + k) % period];
  }
  return cell;
}

SDL_KERNEL [[gnu::always_inline]] inline NoiseCell noise_cell(const Vec3& point, int generator) {
  return generator == 3 ? gradient_cell(point) : hashed_cell(point);
}

SDL_KERNEL constexpr double noise_scale(int generator) {
  return generator == 1 ? 1 : generator == 2 ? 0.48985582 : 0.795;
}

SDL_KERNEL constexpr double noise_lift(int generator) {
  return generator == 1 ? 0.5 : generator == 2 ? 0.48985582 * 1.05242 : 0.4925;
}

/// Takes a generator's blend to the range [0, 1].
SDL_KERNEL inline double noise_from_blend(double blend, int generator) {
  const double value = noise_scale(generator) * blend + noise_lift(generator);
  return std::min(std::max(value, 0.0), 1.0);
}

/// Blends each corner's `nth` ramp.
SDL_KERNEL inline float blend_scalar(const NoiseCell& cell, int nth = 0) {
  const Vec3f position(cell.position);
  const Vec3f high = position * position * (3.0F - 2.0F * position);
  const Vec3f weights[2] = {1.0F - high, high};
  float sum = 0;
  for (int n = 0; n < 8; ++n) {
    const int i = n / 4, j = n / 2 % 2, k = n % 2;
    const float* ramp = cell.ramps[i][j][k] + 4 * nth;
    const float height = 0.5F * ramp[0] + dot(Vec3f(ramp[1], ramp[2], ramp[3]), position - Vec3f(i, j, k));
    sum += weights[i].x * weights[j].y * weights[k].z * height;
  }
  return sum;
}

/// The plain twin of `noise`: its oracle in the tests, and its form on a GPU.
SDL_KERNEL inline double noise_scalar(const Vec3& point, int generator) {
  return noise_from_blend(blend_scalar(noise_cell(point, generator)), generator);
}

}  // namespace sdl
