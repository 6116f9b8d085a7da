#pragma once

#include "geometry/shapes/torus.h"

namespace sdl {

/// A torus whose tube is so thick that it overlaps itself, in a spindle around the axis.
struct SpindleTorus {
  enum Part : std::uint32_t { Outer, Spindle };
  /// What the two sides of the tube make where they overlap, as in CSG.
  enum class Overlap : std::uint8_t { Union, Merge, Difference, Intersection };

  Torus torus;
  Overlap overlap;

  SDL_KERNEL Box3 bounds() const {
    if (overlap != Overlap::Intersection) return torus.bounds();
    const double waist = torus.minor_radius - torus.major_radius;
    return Box3::around(Vec3(0), {waist, std::sqrt(tip_height_squared()), waist});
  }

  SDL_KERNEL bool contains(const Vec3& point) const {
    const bool in_spindle = length_squared(from_far_spine(point)) < square(torus.minor_radius);
    if (overlap == Overlap::Intersection) return in_spindle;
    return torus.contains(point) && !(in_spindle && overlap == Overlap::Difference);
  }

  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const {
    torus.any_crossing(ray, sink.range(), [&](double t) {
      // The sphere through the spindle's tips parts the two surfaces.
      const Part part = length_squared(ray.at(t)) < tip_height_squared() ? Spindle : Outer;
      return overlap != (part == Spindle ? Overlap::Merge : Overlap::Intersection) && sink.offer(t, part);
    });
  }

  /// Even in a difference, the spindle's normal points out of the spindle, where POV-Ray has its outer
  /// texture.
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const {
    return hit.part == Spindle ? Surface{from_far_spine(point)} : torus.surface_at(point, hit);
  }

  SDL_KERNEL Vec2 uv_at(const Vec3& point, const Hit& hit) const { return torus.uv_at(point, hit); }

 private:
  SDL_KERNEL double tip_height_squared() const {
    return square(torus.minor_radius) - square(torus.major_radius);
  }

  SDL_KERNEL Vec3 from_far_spine(const Vec3& point) const {
    return point + torus.major_radius * unit_or({point.x, 0, point.z}, {1, 0, 0});
  }
};

}  // namespace sdl
