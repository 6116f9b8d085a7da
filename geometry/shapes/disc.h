#pragma once

#include "geometry/shapes/plane.h"

namespace sdl {

/// How far a circle of radius 1 around a unit axis reaches along each coordinate.
SDL_KERNEL inline Vec3 circle_reach(const Vec3& axis) {
  return {std::sqrt(square(axis.y) + square(axis.z)), std::sqrt(square(axis.x) + square(axis.z)),
          std::sqrt(square(axis.x) + square(axis.y))};
}

/// A flat ring. In CSG its inside is the half-space behind it, as in POV-Ray.
struct Disc {
  Vec3 centre;
  Vec3 normal;  ///< Unit.
  double radius;
  double hole_radius;

  SDL_KERNEL Plane plane() const { return {normal, dot(normal, centre)}; }
  SDL_KERNEL Box3 bounds() const { return Box3::around(centre, radius * circle_reach(normal)); }
  SDL_KERNEL Box3 solid_bounds(bool inverted) const { return plane().solid_bounds(inverted); }
  SDL_KERNEL bool contains(const Vec3& point) const { return dot(point - centre, normal) < 0; }

  SDL_KERNEL void for_each_hit(const Ray& ray, auto& sink) const {
    const Vec3 origin = ray.origin - centre;
    const double t = -dot(origin, normal) / dot(ray.direction, normal);
    const double squared = length_squared(origin + t * ray.direction);
    if (squared <= square(radius) && squared >= square(hole_radius)) sink.offer(t);
  }

  SDL_KERNEL bool convex() const { return hole_radius == 0; }
  SDL_KERNEL double farthest_along(const Vec3& direction) const {
    return dot(centre, direction) + radius * length(cross(direction, normal));
  }

  SDL_KERNEL Surface surface_at(const Vec3&, const Hit&) const { return {normal}; }

  std::optional<Disc> transformed(const Transform& transform) const {
    const std::optional<double> scale = transform.uniform_scale();
    if (!scale) return std::nullopt;
    return Disc{transform.point(centre), normalize(transform.direction(normal)), radius * *scale,
                hole_radius * *scale};
  }
};

}  // namespace sdl
