#pragma once

#include "core/math/bezier.h"
#include "core/math/box.h"
#include "core/math/circle.h"
#include "geometry/hit.h"
#include "geometry/shapes/ray_spans.h"

namespace sdl {

/// A ring around the y axis, centred on the origin.
struct Torus {
  static constexpr bool has_lane_formulas = true;
  static constexpr bool resumes_anywhere = true;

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
    const Interval inside = near_ring(ray, range);
    if (inside.empty() || is_in_hole(ray.at(inside.from), ray.at(inside.to))) return;
    const Ray near = across(ray, inside);
    any_root(quartic_along(near).up_to(1), [&](double u) {
      return visit(inside.from +
                   (inside.to - inside.from) * (is_thin() ? polish(near.origin, near.direction, u) : u));
    });
  }

  bool searches_packets() const { return minor_radius > 1e-3 * major_radius; }
  void find_first_crossings(const RaySpans<>& rays, FirstCrossings& crossings) const;

  SDL_KERNEL double farthest_along(const Vec3& direction) const {
    return major_radius * length(Vec2(direction.x, direction.z)) + minor_radius * length(direction);
  }

  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit&) const { return {from_spine(point)}; }

  SDL_KERNEL Vec2 uv_at(const Vec3& point, const Hit&) const {
    const double out = std::sqrt(square(point.x) + square(point.z));
    return {fraction(0.5 - turn_around_y(point)), 0.5 + std::atan2(point.y, out - major_radius) / (2 * pi)};
  }

 private:
  SDL_KERNEL bool is_thin() const { return !(minor_radius > 0.01 * major_radius); }

  SDL_KERNEL Interval near_ring(const Ray& ray, const Interval& range) const {
    return bounds().padded(1e-3 * minor_radius).clip(ray, range);
  }

  /// Whether the line between two points is.
  SDL_KERNEL bool is_in_hole(const Vec3& from, const Vec3& to) const {
    const double hole = std::max(0.0, major_radius - 1.001 * minor_radius);
    return std::max(square(from.x) + square(from.z), square(to.x) + square(to.z)) < square(hole);
  }

  /// It runs from 0 to 1. The quartic loses its small roots when the origin is far away.
  SDL_KERNEL static Ray across(const Ray& ray, const Interval& stretch) {
    return {ray.at(stretch.from), ray.direction * (stretch.to - stretch.from)};
  }

  SDL_KERNEL PowerSeries<4> quartic_along(const Ray& ray) const {
    const Vec3& o = ray.origin;
    const Vec3& d = ray.direction;
    const Vec3 flat{square(o.x) + square(o.z), 2 * (o.x * d.x + o.z * d.z), square(d.x) + square(d.z)};
    const Vec3 k{length_squared(o) + square(major_radius) - square(minor_radius), 2 * dot(o, d),
                 length_squared(d)};
    const double ring = 4 * square(major_radius);
    return {square(k.x) - ring * flat.x, 2 * k.x * k.y - ring * flat.y,
            square(k.y) + 2 * k.x * k.z - ring * flat.z, 2 * k.y * k.z, square(k.z)};
  }

  SDL_KERNEL Vec3 from_spine(const Vec3& point) const {
    return point - major_radius * unit_or({point.x, 0, point.z}, Vec3(0));
  }

  /// A very thin ring loses digits in the quartic; a Newton step on the distance from the spine restores
  /// them.
  SDL_KERNEL double polish(const Vec3& origin, const Vec3& direction, double t) const {
    const Vec3 outward = from_spine(origin + t * direction);
    const double step = (length_squared(outward) - square(minor_radius)) / (2 * dot(outward, direction));
    return square(step) * length_squared(direction) < square(0.1 * minor_radius) ? t - step : t;
  }
};

}  // namespace sdl
