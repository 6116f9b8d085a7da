#include "geometry/shapes/ovus.h"

#include "geometry/shapes/approach.h"

namespace sdl {
namespace {

/// The sphere that shares the egg's surface at the place nearest to the point.
SDL_KERNEL Sphere touching_sphere(const Ovus& egg, const Vec3& point) {
  const double radius = std::sqrt(square(point.x) + square(point.z));
  const auto above_line_to = [&](double height) {
    return (point.y - height) * -egg.arc_centre.x - (height - egg.arc_centre.y) * radius;
  };
  if (above_line_to(0) <= 0) return {Vec3(0), egg.bottom_radius};
  if (above_line_to(egg.top_height) >= 0) return {{0, egg.top_height, 0}, egg.top_radius};
  const double across = radius > 0 ? egg.arc_centre.x / radius : 0;
  return {{point.x * across, egg.arc_centre.y, point.z * across}, egg.arc_radius};
}

}  // namespace

Ovus Ovus::of(double bottom_radius, double top_radius, double top_height, double arc_radius) {
  const double to_bottom = arc_radius - bottom_radius;
  const double to_top = arc_radius - top_radius;
  const double height = (square(to_bottom) - square(to_top) + square(top_height)) / (2 * top_height);
  // Off the axis, so that the lines from it through the spheres' centres part the three surfaces.
  const double aside = std::sqrt(std::max(square(to_bottom) - square(height), square(1e-12 * arc_radius)));
  return {bottom_radius, top_radius, top_height, arc_radius, {-aside, height}};
}

SDL_KERNEL Box3 Ovus::bounds() const {
  const bool arc_bulges = arc_centre.y > 0 && arc_centre.y < top_height;
  const double widest = arc_bulges ? arc_radius + arc_centre.x : std::max(bottom_radius, top_radius);
  return {{-widest, -bottom_radius, -widest}, {widest, top_height + top_radius, widest}};
}

SDL_KERNEL bool Ovus::contains(const Vec3& point) const {
  return touching_sphere(*this, point).contains(point);
}

SDL_KERNEL void Ovus::for_each_hit(const Ray& ray, HitSink& sink) const {
  const Interval around = bounds().clip(ray, {-infinity, infinity});
  if (around.empty() || around.to < sink.range().from) return;
  const Ray near{ray.at(around.from), ray.direction};
  const auto sphere_at = [&](const Vec3& point) { return touching_sphere(*this, point); };
  const double tolerance = 1e-9 * std::max(bottom_radius, top_radius / 2);
  const double entry = approach(sphere_at, near, 0, 1, tolerance);
  if (std::isnan(entry) || sink.offer(around.from + entry)) return;
  sink.offer(around.from + approach(sphere_at, near, around.to - around.from, -1, tolerance));
}

SDL_KERNEL Surface Ovus::surface_at(const Vec3& point, const Hit&) const {
  return {point - touching_sphere(*this, point).centre};
}

SDL_KERNEL Vec2 Ovus::uv_at(const Vec3& point, const Hit& hit) const {
  const Vec2 as_sphere = Sphere{{0, top_radius / 2, 0}, bottom_radius}.uv_at(point, hit);
  if (!maps_by_parts) return as_sphere;
  // The heights at which the arc meets the spheres.
  const double low = -arc_centre.y * bottom_radius / (arc_radius - bottom_radius);
  const double high = top_height + (top_height - arc_centre.y) * top_radius / (arc_radius - top_radius);
  const auto share = [&](double from, double to) {
    return to > from ? saturate((point.y - from) / (to - from)) : point.y > from ? 1.0 : 0.0;
  };
  return {as_sphere.x,
          share(-bottom_radius, low) / 4 + share(low, high) / 2 + share(high, top_height + top_radius) / 4};
}

}  // namespace sdl
