#pragma once

#include "core/math/random.h"
#include "geometry/shapes/sphere.h"

namespace sdl {

/// The `contained_by` of an isosurface or a parametric surface: a box, or the sphere that fills a cube.
struct Container {
  Box3 box{Vec3(-1), Vec3(1)};
  bool round = false;

  SDL_KERNEL Sphere sphere() const { return {box.centre(), 0.5 * box.size().x}; }
  SDL_KERNEL bool contains(const Vec3& point) const {
    return round ? sphere().contains(point) : box.contains(point);
  }
  SDL_KERNEL Interval span(const Ray& ray) const {
    return round ? sphere().span(ray) : box.clip(ray, {-infinity, infinity});
  }

  /// In the box, even of a round one.
  Vec3 random_point(Random& random) const {
    return box.min + box.size() * Vec3{random.uniform_pair(), random.uniform()};
  }

  SDL_KERNEL Vec3 normal_at(const Vec3& point) const {
    const Vec3 outward = point - box.centre();
    if (round) return outward;
    const int axis = largest_axis(abs(outward) - 0.5 * box.size());
    Vec3 normal(0);
    normal[axis] = std::copysign(1.0, outward[axis]);
    return normal;
  }
};

}  // namespace sdl
