#pragma once

#include "core/math/directions.h"
#include "core/math/random.h"
#include "core/packet.h"

namespace sdl::path {

/// What a number is for. Naming the use keeps a pixel's samples in step, whatever turns their paths take.
enum class Draw : std::uint8_t {
  Pixel,
  Lens,
  TimeAndHue,
  Flight,
  Texture,
  Lobe,
  Direction,
  Roulette,
  Emitter,
  EmitterPoint,
  Sky,
  Lamp,
  LampPoint,
  Crossing,
};

/// The numbers of one sample of one pixel, all in [0, 1). Each use at each vertex of a path has its own
/// shuffled, Owen-scrambled copy of the first two dimensions of Sobol's sequence (Burley, "Practical
/// hash-based Owen scrambling"), so any power of two of a pixel's samples is spread evenly.
class Sampler {
 public:
  Sampler() = default;
  SDL_KERNEL Sampler(std::uint64_t pixel, std::uint32_t index)
      : random(scramble(pixel) + index), key_(scramble(~pixel)), reversed_index_(reversed(index)) {}

  SDL_KERNEL void next_vertex() { key_ += 256; }

  /// For one of several tries at a vertex. All those of a pixel's samples are spread evenly.
  SDL_KERNEL Sampler for_try(std::uint32_t attempt, std::uint32_t attempts) const {
    return at(key_, reversed(reversed(reversed_index_) * attempts + attempt));
  }

  SDL_KERNEL double number(Draw use) const {
    const std::uint64_t seeds = seeds_for(use);
    return coordinate(shuffled_index(seeds), seeds >> 32);
  }

  SDL_KERNEL Vec2 pair(Draw use) const {
    const std::uint64_t seeds = seeds_for(use);
    const std::uint32_t index = shuffled_index(seeds);
    return {coordinate(index, seeds >> 32), coordinate(times_pascal_matrix(index), scramble(seeds))};
  }

  Random random;  ///< For what needs an unknown amount of numbers.

 private:
  friend struct Packet<Sampler>;

  SDL_KERNEL static Sampler at(std::uint64_t key, std::uint32_t reversed_index) {
    Sampler sampler;
    sampler.key_ = key;
    sampler.reversed_index_ = reversed_index;
    return sampler;
  }

  SDL_KERNEL static std::uint32_t reversed(std::uint32_t bits) {
    bits = bits << 16 | bits >> 16;
    bits = (bits & 0x00ff00ff) << 8 | (bits >> 8 & 0x00ff00ff);
    bits = (bits & 0x0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f);
    bits = (bits & 0x33333333) << 2 | (bits >> 2 & 0x33333333);
    return (bits & 0x55555555) << 1 | (bits >> 1 & 0x55555555);
  }

  /// Flips each bit at random, depending only on the bits below it (Laine and Karras, with Vegdahl's
  /// factors).
  SDL_KERNEL static std::uint32_t permuted(std::uint32_t bits, std::uint32_t seed) {
    bits ^= bits * 0x3d20adea;
    bits = (bits + seed) * (seed >> 16 | 1);
    bits ^= bits * 0x05526c56;
    return bits ^ bits * 0x53a22864;
  }

  /// The digits of Sobol's second dimension.
  SDL_KERNEL static std::uint32_t times_pascal_matrix(std::uint32_t bits) {
    bits ^= bits >> 1 & 0x55555555;
    bits ^= bits >> 2 & 0x33333333;
    bits ^= bits >> 4 & 0x0f0f0f0f;
    bits ^= bits >> 8 & 0x00ff00ff;
    return bits ^ bits >> 16;
  }

  /// `digits` has the most significant one in its lowest bit.
  SDL_KERNEL static double coordinate(std::uint32_t digits, std::uint32_t seed) {
    return reversed(permuted(digits, seed)) * 0x1p-32;
  }

  SDL_KERNEL std::uint64_t seeds_for(Draw use) const { return scramble(key_ + static_cast<unsigned>(use)); }
  SDL_KERNEL std::uint32_t shuffled_index(std::uint32_t seed) const {
    return reversed(permuted(reversed_index_, seed));
  }

  std::uint64_t key_ = 0;
  std::uint32_t reversed_index_ = 0;
};

}  // namespace sdl::path

/// Without their `random`.
template <>
struct sdl::Packet<sdl::path::Sampler> {
  Packet<std::uint64_t> keys;
  Packet<std::uint32_t> indices;

  path::Sampler operator[](int lane) const { return path::Sampler::at(keys[lane], indices[lane]); }
  void set(int lane, const path::Sampler& sampler) {
    keys.set(lane, sampler.key_), indices.set(lane, sampler.reversed_index_);
  }
};

namespace sdl::path {

/// Whether `number`, from [0, 1), falls below `chance`. It is stretched to fill that range again, so that it
/// can make further choices.
SDL_KERNEL inline bool decide(double& number, double chance) {
  const bool below = number < chance;
  number = std::min(below ? number / chance : (number - chance) / (1 - chance), 1 - 0x1p-53);
  return below;
}

SDL_KERNEL inline Vec3 square_to_sphere(const Vec2& sample) {
  return around_pole(1 - 2 * sample.x, sample.y);
}

/// Veach's power heuristic: the share of a path that goes to the method that found it.
SDL_KERNEL inline float mis_weight(double own_density, double other_density) {
  return static_cast<float>(1 / (1 + square(other_density / own_density)));
}

}  // namespace sdl::path
