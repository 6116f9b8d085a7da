#pragma once

#include <bit>

#include "core/math/random.h"
#include "scene/light.h"

// An area light's grid is subdivided as POV-Ray does it, so that the same points carry the same weights.
namespace sdl {

/// A rectangle of the grid, from one corner to the other.
struct AreaCell {
  glm::ivec2 first;
  glm::ivec2 last;
  int depth = 0;

  SDL_KERNEL static AreaCell whole(const LightArea& area) {
    return {{0, 0}, {area.first_count - 1, area.second_count - 1}};
  }

  SDL_KERNEL bool is_divisible() const { return last.x - first.x > 1 || last.y - first.y > 1; }

  /// These count from 0 to 3, row by row.
  SDL_KERNEL glm::ivec2 corner(int index) const {
    return {index % 2 == 0 ? first.x : last.x, index < 2 ? first.y : last.y};
  }

  SDL_KERNEL AreaCell quarter(int index) const {
    const glm::ivec2 low = (first + last) / 2;
    const glm::ivec2 high = (first + last + 1) / 2;
    return {{index % 2 == 0 ? first.x : high.x, index < 2 ? first.y : high.y},
            {index % 2 == 0 ? low.x : last.x, index < 2 ? low.y : last.y},
            depth + 1};
  }
};

/// Whether every cell is divided, whatever the light at its corners.
SDL_KERNEL inline bool is_sampled_in_full(const LightArea& area) {
  return area.adaptive >= 16 ||
         std::max(area.first_count, area.second_count) - 1 < 2 << std::max(area.adaptive, 0);
}

/// Then a point's weight is the product of its row's and its column's.
SDL_KERNEL inline void add_line_weights(int first, int last, float weight, float* weights) {
  for (; last - first > 1; first = (first + last + 1) / 2)
    add_line_weights(first, (first + last) / 2, weight /= 2, weights);
  weights[first] += weight / 2;
  weights[last] += weight / 2;
}

/// Whether the light from a cell's corners asks for its quarters.
SDL_KERNEL inline bool corners_differ(const Rgb& a, const Rgb& b, const Rgb& c, const Rgb& d) {
  const auto differ = [](const Rgb& one, const Rgb& other) { return sum_of_magnitudes(one - other) > 0.1F; };
  return differ(a, b) | differ(b, d) | differ(d, c) | differ(c, a);
}

SDL_KERNEL inline int key_of(const LightArea& area, const glm::ivec2& point) {
  return point.x * area.second_count + point.y;
}

/// For a receiver whose random numbers are in this state. It draws none, so that skipping one light leaves
/// the next unchanged.
SDL_KERNEL inline std::uint64_t jitter_seed(const Light& light, std::uint64_t state) {
  return derived_key(state,
                     scramble(std::bit_cast<std::uint64_t>(dot(light.position, Vec3(0.53, 0.68, 0.49)))));
}

SDL_KERNEL inline Vec2 grid_jitter(std::uint64_t seed, int key) {
  const std::uint64_t bits = scramble(seed + static_cast<std::uint64_t>(key) * 0x9e3779b97f4a7c15ULL);
  return Vec2(static_cast<std::int32_t>(bits), static_cast<std::int32_t>(bits >> 32)) * 0x1p-32;
}

/// How many of a grid's `count` lines are reached by halving so many times.
SDL_KERNEL inline int lines_sampled(int count, int halvings) {
  return halvings < 16 ? std::min(count, (1 << std::max(halvings, 0)) + 1) : count;
}

}  // namespace sdl
