#pragma once

#include "core/math/circle.h"
#include "core/math/transform.h"
#include "geometry/hit.h"

namespace sdl {

struct Sphere {
  Vec3 centre;
  double radius;

  SDL_KERNEL Box3 bounds() const { return Box3::around(centre, Vec3(radius)); }
  SDL_KERNEL bool contains(const Vec3& point) const {
    return length_squared(point - centre) < square(radius);
  }

  /// The stretch of the ray inside the sphere.
  SDL_KERNEL Interval span(const Ray& ray) const {
    // Measuring from the point of closest approach keeps a small, distant sphere accurate.
    const Vec3 to_centre = centre - ray.origin;
    const double scale = 1 / length_squared(ray.direction);
    const double closest = dot(to_centre, ray.direction) * scale;
    const double spare = square(radius) - length_squared(to_centre - closest * ray.direction);
    if (!(spare > 0)) return {infinity, -infinity};
    const double half_chord = std::sqrt(spare * scale);
    return {closest - half_chord, closest + half_chord};
  }

  SDL_KERNEL void for_each_hit(const Ray& ray, auto& sink) const {
    const Interval inside = span(ray);
    if (!inside.empty() && !sink.offer(inside.from)) sink.offer(inside.to);
  }

  SDL_KERNEL bool convex() const { return true; }
  SDL_KERNEL double farthest_along(const Vec3& direction) const {
    return dot(centre, direction) + radius * length(direction);
  }

  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit&) const { return {point - centre}; }

  SDL_KERNEL Vec2 uv_at(const Vec3& point, const Hit&) const {
    const Vec3 outward = unit_or(point - centre, {0, 1, 0});
    return {turn_around_y(outward), 0.5 + std::asin(std::clamp(outward.y, -1.0, 1.0)) / pi};
  }

  std::optional<Sphere> transformed(const Transform& transform) const {
    const std::optional<double> scale = transform.uniform_scale();
    if (!scale) return std::nullopt;
    return Sphere{transform.point(centre), radius * *scale};
  }
};

}  // namespace sdl
