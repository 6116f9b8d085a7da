#pragma once

#include "scene/view.h"

namespace sdl::path {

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

 private:
  // Running sums that rise from 0 to 1, over a map of latitudes and longitudes: one list down the rows, and
  // one along each.
  std::span<const float> rows_;
  std::span<const float> cells_;
};

}  // namespace sdl::path
