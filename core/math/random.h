#pragma once

#include "core/math/vector.h"

namespace sdl {

/// One step of the sequence behind the language's `rand` and the noise tables.
SDL_KERNEL constexpr std::uint32_t next_scene_random(std::uint32_t state) {
  return state * 1812433253U + 12345U;
}

/// The finaliser of SplitMix64.
SDL_KERNEL constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ULL;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL;
  return bits ^ (bits >> 31);
}

/// The key of the random numbers for one of the things that follow from another, such as a ray's children.
/// No order of work can change it.
SDL_KERNEL constexpr std::uint64_t derived_key(std::uint64_t key, std::uint64_t branch) {
  return (key ^ (key >> 29)) * 0xd1342543de82ef95ULL + (2 * branch + 1) * 0xda942042e4dd58b5ULL;
}

/// Random numbers for rendering. Each sample seeds its own, so that threads cannot change a picture.
class Random {
 public:
  SDL_KERNEL explicit Random(std::uint64_t seed = 0) : state_(scramble(seed)) {}

  /// Goes on from a `state`, or starts from a key that is well mixed already.
  SDL_KERNEL static Random at(std::uint64_t state) {
    Random random;
    random.state_ = state;
    return random;
  }
  SDL_KERNEL std::uint64_t state() const { return state_; }

  SDL_KERNEL std::uint64_t bits() { return scramble(state_ += 0x9e3779b97f4a7c15ULL); }
  /// In [0, 1).
  SDL_KERNEL double uniform() {
    return static_cast<double>(static_cast<std::int64_t>(bits() >> 11)) * 0x1p-53;
  }
  SDL_KERNEL Vec2 uniform_pair() { return {uniform(), uniform()}; }

 private:
  std::uint64_t state_;
};

}  // namespace sdl
