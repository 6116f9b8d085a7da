#pragma once

#include "core/math/bezier.h"
#include "core/math/box.h"
#include "geometry/hit.h"

namespace sdl {

/// A ring around the y axis, centred on the origin.
struct Torus {
  double major_radius;
  double minor_radius;

  SDL_KERNEL Box3 bounds() const {
    const double reach = major_radius + minor_radius;
    return Box3::around(Vec3(0), {reach, minor_radius, reach});
  }

  /// Where the tube overlaps itself, the overlap is inside and keeps its surface, as in POV-Ray.
  SDL_KERNEL bool contains(const Vec3& point) const {
    const double out = std::sqrt(square(point.x) + square(point.z));
    return square(out - major_radius) + square(point.y) < square(minor_radius);
  }

  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const {
    any_crossing(ray, sink.range(), [&](double t) { return sink.offer(t); });
  }

  /// Calls `visit(t)` front to back, until it returns true.
  template <class Visit>
  SDL_KERNEL void any_crossing(const Ray& ray, const Interval& range, Visit visit) const {
    const Interval inside = bounds().padded(1e-3 * minor_radius).clip(ray, range);
    if (inside.empty()) return;
    // Start the ray beside the ring: the quartic loses its small roots when the origin is far away.
    const double length = inside.to - inside.from;
    const Vec3 o = ray.at(inside.from);
    const Vec3 d = ray.direction * length;
    const double flat[] = {square(o.x) + square(o.z), 2 * (o.x * d.x + o.z * d.z), square(d.x) + square(d.z)};

    const double k[] = {length_squared(o) + square(major_radius) - square(minor_radius), 2 * dot(o, d),
                        length_squared(d)};
    const double ring = 4 * square(major_radius);
    const PowerSeries<4> quartic{square(k[0]) - ring * flat[0], 2 * k[0] * k[1] - ring * flat[1],
                                 square(k[1]) + 2 * k[0] * k[2] - ring * flat[2], 2 * k[1] * k[2],
                                 square(k[2])};
    any_root(quartic.up_to(1), [&](double u) { return visit(inside.from + length * polish(o, d, u)); });
  }

  SDL_KERNEL double farthest_along(const Vec3& direction) const {
    return major_radius * length(Vec2(direction.x, direction.z)) + minor_radius * length(direction);
  }

  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit&) const { return {from_spine(point)}; }

  SDL_KERNEL Vec2 uv_at(const Vec3& point, const Hit&) const {
    const double out = std::sqrt(square(point.x) + square(point.z));
    return {fraction(0.5 - turn_around_y(point)), 0.5 + std::atan2(point.y, out - major_radius) / (2 * pi)};
  }

 private:
  SDL_KERNEL Vec3 from_spine(const Vec3& point) const {
    return point - major_radius * unit_or({point.x, 0, point.z}, Vec3(0));
  }

  /// A very thin ring loses digits in the quartic; a Newton step on the distance from the spine restores
  /// them.
  SDL_KERNEL double polish(const Vec3& origin, const Vec3& direction, double t) const {
    if (minor_radius > 0.01 * major_radius) return t;
    const Vec3 outward = from_spine(origin + t * direction);
    const double step = (length_squared(outward) - square(minor_radius)) / (2 * dot(outward, direction));
    return square(step) * length_squared(direction) < square(0.1 * minor_radius) ? t - step : t;
  }
};

}  // namespace sdl
