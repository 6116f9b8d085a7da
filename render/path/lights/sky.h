#pragma once

#include "scene/view.h"

namespace sdl::path {

/// `place` is in cells of a map that has that many rows, and twice as many columns.
SDL_KERNEL inline Vec3 direction_at(const Vec2& place, std::size_t rows) {
  const Vec2 angles = place * (pi / rows);
  const double sine = std::sin(angles.y);
  return {sine * std::cos(angles.x), std::cos(angles.y), sine * std::sin(angles.x)};
}

/// Chooses directions toward the parts of the sky that stand out. Bounce rays find the rest just as well
/// (Karlík and others, "MIS compensation"), so an even sky costs no shadow rays.
class SkySampler {
 public:
  SkySampler() = default;
  SkySampler(Arena& arena, const SceneView& scene);

  SDL_KERNEL bool empty() const { return rows_.empty(); }
  SDL_KERNEL Vec3 sample(const Vec2& numbers) const;
  /// Per solid angle; 0 if it is empty.
  SDL_KERNEL double density(const Vec3& direction) const;

  /// For the copy on a GPU.
  void for_each_member(auto&& visit) const { visit(rows_, cells_); }

 private:
  // Running sums that rise from 0 to 1, over a map of latitudes and longitudes: one list down the rows, and
  // one along each.
  std::span<const float> rows_;
  std::span<const float> cells_;
};

}  // namespace sdl::path
