#include "geometry/shapes/ovus.h"

#include "geometry/shapes/sphere.h"

namespace sdl {
namespace {

/// The sphere that shares the egg's surface at the place nearest to the point.
Sphere touching_sphere(const Ovus& egg, const Vec3& point) {
  const double radius = std::sqrt(square(point.x) + square(point.z));
  const auto above_line_to = [&](double height) {
    return (point.y - height) * -egg.arc_centre.x - (height - egg.arc_centre.y) * radius;
  };
  if (above_line_to(0) <= 0) return {Vec3(0), egg.bottom_radius};
  if (above_line_to(egg.bottom_radius) >= 0) return {{0, egg.bottom_radius, 0}, egg.top_radius};
  const double across = radius > 0 ? egg.arc_centre.x / radius : 0;
  return {{point.x * across, egg.arc_centre.y, point.z * across}, egg.arc_radius};
}

/// Walks from `t`, which is outside, to the surface: forward if `way` is 1, back if it is −1. The distance to
/// a convex shape is convex, so Newton's steps never overshoot. Gives NaN for a miss.
double approach(const Ovus& egg, const Ray& ray, double t, double way) {
  for (int turn = 0; turn < 64; ++turn) {
    const Vec3 point = ray.at(t);
    const Sphere sphere = touching_sphere(egg, point);
    const Vec3 outward = point - sphere.centre;
    const double reach = length(outward);
    const double slope = dot(outward, ray.direction);
    if (!(way * slope < 0)) break;
    t -= (reach - sphere.radius) * reach / slope;
    if (reach - sphere.radius < 1e-9 * egg.bottom_radius) return t;
  }
  return std::numeric_limits<double>::quiet_NaN();
}

}  // namespace

Ovus Ovus::of(double bottom_radius, double top_radius) {
  const double arc_radius = 2 * std::max(bottom_radius, top_radius);
  const double to_bottom = arc_radius - bottom_radius;
  const double to_top = arc_radius - top_radius;
  const double height = (square(to_bottom) - square(to_top) + square(bottom_radius)) / (2 * bottom_radius);
  return {bottom_radius,
          top_radius,
          arc_radius,
          {-std::sqrt(std::max(square(to_bottom) - square(height), 0.0)), height}};
}

Box3 Ovus::bounds() const {
  const bool arc_bulges = arc_centre.y > 0 && arc_centre.y < bottom_radius;
  const double widest = arc_bulges ? arc_radius + arc_centre.x : std::max(bottom_radius, top_radius);
  return {{-widest, -bottom_radius, -widest}, {widest, bottom_radius + top_radius, widest}};
}

bool Ovus::contains(const Vec3& point) const { return touching_sphere(*this, point).contains(point); }

void Ovus::for_each_hit(const Ray& ray, HitSink& sink) const {
  const Interval around = bounds().clip(ray, {-infinity, infinity});
  if (around.empty() || around.to < sink.range().from) return;
  const Ray near{ray.at(around.from), ray.direction};
  const double entry = approach(*this, near, 0, 1);
  if (std::isnan(entry) || sink.offer(around.from + entry)) return;
  sink.offer(around.from + approach(*this, near, around.to - around.from, -1));
}

Surface Ovus::surface_at(const Vec3& point, const Hit&) const {
  return {point - touching_sphere(*this, point).centre};
}

Vec2 Ovus::uv_at(const Vec3& point, const Hit& hit) const {
  return Sphere{{0, top_radius / 2, 0}, bottom_radius}.uv_at(point, hit);
}

}  // namespace sdl
