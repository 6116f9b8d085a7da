#pragma once

#include "core/math/ray.h"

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
    return (p.x >= min.x) & (p.x <= max.x) & (p.y >= min.y) & (p.y <= max.y) & (p.z >= min.z) &
           (p.z <= max.z);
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
    return clip(ray.origin, 1.0 / ray.direction, range);
  }

  /// `slopes` are the reciprocals of the ray's direction.
  SDL_KERNEL Interval clip(const Vec3& origin, const Vec3& slopes, Interval range) const {
    const auto narrow = [&](double to_min, double to_max, double slope) {
      const double entry = (slope < 0 ? to_max : to_min) * slope;
      const double exit = (slope < 0 ? to_min : to_max) * slope;
      // A ray that lies in a face gives NaN, which these comparisons pass over.
      range = {range.from < entry ? entry : range.from, exit < range.to ? exit : range.to};
    };
    narrow(min.x - origin.x, max.x - origin.x, slopes.x);
    narrow(min.y - origin.y, max.y - origin.y, slopes.y);
    narrow(min.z - origin.z, max.z - origin.z, slopes.z);
    return range;
  }
};

SDL_KERNEL inline Box3 overlap(const Box3& a, const Box3& b) {
  const Box3 common{glm::max(a.min, b.min), glm::min(a.max, b.max)};
  return common.empty() ? Box3{} : common;
}

}  // namespace sdl
