#pragma once

#include "geometry/shapes/approach.h"
#include "geometry/shapes/cone.h"

namespace sdl {

/// A cone whose side bulges in a circular arc.
struct Lemon {
  Vec3 base;
  Vec3 axis;  ///< Unit.
  double length;
  double arc_radius;
  Vec2 arc_centre;  ///< As a distance from the axis, which is not positive, and a height.
  double widest;
  bool open;

  /// The arc of this radius makes a slice of a sphere.
  static double least_arc_radius(const Cone& cone) {
    const double height =
        (square(cone.length) + square(cone.radius_at(cone.length)) - square(cone.base_radius)) /
        (2 * cone.length);
    return std::hypot(cone.base_radius, height);
  }

  /// With the ends of the cone, whose radii must not be negative.
  static Lemon around(const Cone& cone, double arc_radius) {
    const Vec2 chord{cone.slope * cone.length, cone.length};
    const double depth = std::sqrt(std::max(square(arc_radius) - dot(chord, chord) / 4, 0.0));
    Vec2 centre = Vec2(cone.base_radius, 0) + chord / 2.0 + depth * normalize(Vec2(-chord.y, chord.x));
    centre.x = std::min(centre.x, 0.0);
    const bool bulges = centre.y > 0 && centre.y < cone.length;
    const double widest = bulges ? arc_radius + centre.x : cone.base_radius + std::max(chord.x, 0.0);
    return {cone.base, cone.axis, cone.length, arc_radius, centre, widest, cone.open};
  }

  SDL_KERNEL Box3 bounds() const { return Cone{base, axis, length, widest, 0, open}.bounds(); }
  SDL_KERNEL bool convex() const { return !open; }

  SDL_KERNEL bool contains(const Vec3& point) const {
    const double height = dot(point - base, axis);
    return height >= 0 && height <= length && touching_sphere(point).contains(point);
  }

  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const {
    const Interval boxed = bounds().padded(1e-3 * (length + widest)).clip(ray, {-infinity, infinity});
    if (boxed.empty() || boxed.to < sink.range().from) return;
    const Ray near{ray.at(boxed.from), ray.direction};
    const double height = dot(near.origin - base, axis);
    const double climb = dot(near.direction, axis);
    Interval span{0, boxed.to - boxed.from};
    if (climb != 0) {
      span.from = std::max(span.from, ((climb > 0 ? 0 : length) - height) / climb);
      span.to = std::min(span.to, ((climb > 0 ? length : 0) - height) / climb);
    }
    if (span.empty() || (climb == 0 && (height < 0 || height > length))) return;

    const auto sphere_at = [&](const Vec3& point) { return touching_sphere(point); };
    for (int way = 1; way >= -1; way -= 2) {
      const double end = way > 0 ? span.from : span.to;
      if (touching_sphere(near.at(end)).contains(near.at(end))) {
        if (!open && sink.offer(boxed.from + end, way * climb > 0 ? Cone::Base : Cone::Cap)) return;
        continue;
      }
      const double t = approach(sphere_at, near, end, way, 1e-9 * widest + 1e-14 * (arc_radius + length));
      if (!(way > 0 ? t <= span.to : t >= span.from) || sink.offer(boxed.from + t, Cone::Side)) return;
    }
  }

  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const {
    if (hit.part == Cone::Side) return {point - touching_sphere(point).centre};
    return {hit.part == Cone::Base ? -axis : axis};
  }

 private:
  /// It shares the side, prolonged past the ends, at the place nearest to the point.
  SDL_KERNEL Sphere touching_sphere(const Vec3& point) const {
    const Vec3 across = point - base - dot(point - base, axis) * axis;
    const double reach = glm::length(across);
    const Vec3 outward = reach > 1e-12 * length ? across / reach : Frame::around(axis).tangent;
    return {base + arc_centre.y * axis + arc_centre.x * outward, arc_radius};
  }
};

}  // namespace sdl
