#pragma once

#include "core/ray.h"

namespace sdl {

/// An axis-aligned box, empty by default. Its sides may be infinite.
struct Box3 {
  Vec3 min{infinity};
  Vec3 max{-infinity};

  SDL_KERNEL static Box3 everything() { return {Vec3(-infinity), Vec3(infinity)}; }
  SDL_KERNEL static Box3 around(const Vec3& centre, const Vec3& reach) {
    return {centre - reach, centre + reach};
  }

  SDL_KERNEL bool empty() const { return !(min.x <= max.x && min.y <= max.y && min.z <= max.z); }
  SDL_KERNEL bool finite() const { return is_finite(min) && is_finite(max); }
  SDL_KERNEL Vec3 size() const { return max - min; }
  SDL_KERNEL Vec3 centre() const { return 0.5 * (min + max); }
  SDL_KERNEL Box3 padded(double margin) const { return {min - margin, max + margin}; }

  SDL_KERNEL bool contains(const Vec3& p) const {
    return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y && p.z >= min.z && p.z <= max.z;
  }

  SDL_KERNEL void add(const Vec3& point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }

  SDL_KERNEL void add(const Box3& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }

  /// The part of `range` in which the ray is inside the box.
  SDL_KERNEL Interval clip(const Ray& ray, Interval range) const {
    for (int axis = 0; axis < 3; ++axis) {
      const double scale = 1 / component(ray.direction, axis);
      const double low = (component(min, axis) - component(ray.origin, axis)) * scale;
      const double high = (component(max, axis) - component(ray.origin, axis)) * scale;
      // A ray that lies in a face gives NaN, which these comparisons pass over.
      range.from = std::max(range.from, scale < 0 ? high : low);
      range.to = std::min(range.to, scale < 0 ? low : high);
    }
    return range;
  }
};

SDL_KERNEL inline Box3 overlap(const Box3& a, const Box3& b) {
  const Box3 common{glm::max(a.min, b.min), glm::min(a.max, b.max)};
  return common.empty() ? Box3{} : common;
}

}  // namespace sdl
