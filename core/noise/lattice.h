#pragma once

#include <array>
#include <bit>

#include "core/math/random.h"

// The fixed pseudo-random tables that noise and the cellular patterns share.
namespace sdl {

/// Fifteen-bit numbers from the sequence behind the language's `rand`.
class Draws {
 public:
  constexpr explicit Draws(std::uint32_t seed) : state_(seed) {}

  constexpr unsigned next() {
    state_ = next_scene_random(state_);
    return (state_ >> 16) & 0x7fffU;
  }

 private:
  std::uint32_t state_;
};

inline constexpr unsigned lattice_period = 4096;

/// A permutation of 0 … 4095.
SDL_TABLE std::array<std::uint16_t, lattice_period> lattice_permutation;

/// The first outputs of the standard Mersenne Twister, in [0, 1): a few for each value of `lattice_hash`.
SDL_TABLE std::array<double, lattice_period + 8> lattice_uniforms;

/// The low bits of a whole number. Unlike a cast, this is defined for every value.
SDL_KERNEL inline std::uint32_t lattice_index(double whole) {
  return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(whole + 0x1.8p52));
}

/// In 0 … 4095. Negative coordinates may be passed as they are.
SDL_KERNEL inline unsigned lattice_hash(std::uint32_t i, std::uint32_t j, std::uint32_t k) {
  const auto& table = lattice_permutation;
  return table[table[table[i % lattice_period] ^ (j % lattice_period)] ^ (k % lattice_period)];
}

/// The hash of a point whose coordinates are whole numbers.
SDL_KERNEL inline unsigned lattice_hash(const Vec3& corner) {
  return lattice_hash(lattice_index(corner.x), lattice_index(corner.y), lattice_index(corner.z));
}

/// Each corner of the lattice carries a ramp: four floats, for twice its height and its three slopes.
/// Generators 1 and 2 take theirs from anywhere in the first 256 of these, and vector noise three in a row.
SDL_TABLE std::array<float, 272> noise_ramps;

/// The ramps of generator 3, which have no height and a unit slope, and the shuffle that picks among them.
struct GradientLattice {
  static constexpr unsigned period = 2048;
  alignas(16) float ramps[period][4];
  std::uint16_t shuffle[period + 1];
};

SDL_TABLE GradientLattice gradient_lattice;

}  // namespace sdl
