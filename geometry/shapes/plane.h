#pragma once

#include "core/math/transform.h"
#include "geometry/hit.h"

namespace sdl {

/// The half-space behind a plane.
struct Plane {
  Vec3 normal;  ///< Unit.
  double distance;

  SDL_KERNEL Box3 bounds() const { return overlap(solid_bounds(false), solid_bounds(true)); }
  SDL_KERNEL bool contains(const Vec3& point) const { return dot(point, normal) < distance; }

  SDL_KERNEL Box3 solid_bounds(bool inverted) const {
    Box3 box = Box3::everything();
    const int axis = largest_axis(abs(normal));
    if (std::abs(normal[(axis + 1) % 3]) + std::abs(normal[(axis + 2) % 3]) > 1e-15) return box;
    ((normal[axis] > 0) != inverted ? box.max : box.min)[axis] = distance * normal[axis];
    return box;
  }

  SDL_KERNEL void for_each_hit(const Ray& ray, auto& sink) const {
    const double approach = dot(ray.direction, normal);
    // Round-off must not put a surface at the far end of a ray along the horizon.
    if (square(approach) < 1e-26 * length_squared(ray.direction)) return;
    const double gap = distance - dot(ray.origin, normal);
    if (gap * approach > 0) sink.offer(gap / approach);
  }

  SDL_KERNEL bool convex() const { return true; }

  SDL_KERNEL Surface surface_at(const Vec3&, const Hit&) const { return {normal}; }

  std::optional<Plane> transformed(const Transform& transform) const {
    const Vec3 turned = normalize(transform.inverse().normal_back(normal));
    return Plane{turned, dot(turned, transform.point(normal * distance))};
  }
};

}  // namespace sdl
