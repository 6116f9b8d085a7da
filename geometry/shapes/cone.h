#pragma once

#include "core/math/roots.h"
#include "geometry/shapes/disc.h"

namespace sdl {

/// A cone cut off at both ends, or with no slope a cylinder.
struct Cone {
  enum Part : std::uint32_t { Side, Base, Cap };

  Vec3 base;
  Vec3 axis;  ///< Unit.
  double length;
  double base_radius;
  double slope;  ///< Radius gained per unit of length.
  bool open;

  SDL_KERNEL double radius_at(double height) const { return base_radius + slope * height; }

  SDL_KERNEL Box3 bounds() const {
    const Vec3 reach = circle_reach(axis);
    Box3 box = Box3::around(base, std::abs(base_radius) * reach);
    box.add(Box3::around(base + length * axis, std::abs(radius_at(length)) * reach));
    return box;
  }

  SDL_KERNEL bool contains(const Vec3& point) const {
    const double height = dot(point - base, axis);
    // As in POV-Ray, an open one reaches a little past its ends, so that it cuts through what is flush with
    // them.
    const double reach = static_cast<int>(open) * 1e-6 * (length + std::abs(base_radius));
    return (height >= -reach) & (height <= length + reach) &
           (length_squared(point - base - height * axis) < square(radius_at(height)));
  }

  SDL_KERNEL void for_each_hit(const Ray& ray, auto& sink) const {
    // Start near the base: the quadratic loses a thin shape's roots when the origin is far away.
    const double start = dot(base - ray.origin, ray.direction) / length_squared(ray.direction);
    const Vec3 origin = ray.origin - base + start * ray.direction;
    const double height = dot(origin, axis);
    const double climb = dot(ray.direction, axis);
    const Vec3 across = origin - height * axis;
    const Vec3 drift = ray.direction - climb * axis;
    const double radius = radius_at(height);
    const double growth = slope * climb;

    const Quadratic side{length_squared(drift) - square(growth), dot(across, drift) - radius * growth,
                         length_squared(across) - square(radius)};
    if (side.discriminant() < 0 && side.c > 0) return;
    const Interval roots = side.roots();
    const auto offer_side = [&](double t) {
      const double level = height + t * climb;
      if (level >= 0 && level <= length) sink.offer(start + t, Side);
    };
    offer_side(roots.from);
    offer_side(roots.to);

    // Not a branch on `open`, which GCC 12 could not turn into SIMD code.
    const double shortfall = static_cast<int>(open) * 1e300;
    const double per_height = 1 / climb;
    const auto offer_end = [&](double level, Part end) {
      const double t = (level - height) * per_height;
      if (length_squared(across + t * drift) <= square(radius_at(level)) - shortfall)
        sink.offer(start + t, end);
    };
    offer_end(0, Base);
    offer_end(length, Cap);
  }

  SDL_KERNEL bool convex() const { return !open && base_radius * radius_at(length) >= 0; }
  SDL_KERNEL double farthest_along(const Vec3& direction) const {
    const double aside = glm::length(cross(direction, axis));
    return dot(base, direction) +
           std::max(std::abs(base_radius) * aside,
                    length * dot(axis, direction) + std::abs(radius_at(length)) * aside);
  }

  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const {
    const double height = dot(point - base, axis);
    return {pick(hit.part == Side, point - base - (height + slope * radius_at(height)) * axis,
                 pick(hit.part == Base, -axis, axis))};
  }

  std::optional<Cone> transformed(const Transform& transform) const {
    const std::optional<double> scale = transform.uniform_scale();
    if (!scale) return std::nullopt;
    return Cone{transform.point(base),
                normalize(transform.direction(axis)),
                length * *scale,
                base_radius * *scale,
                slope,
                open};
  }
};

}  // namespace sdl
