#pragma once

#include "core/math/box.h"
#include "core/math/roots.h"
#include "geometry/hit.h"

namespace sdl {

/// Where a polynomial of the second degree is negative.
struct Quadric {
  Vec3 squares;  ///< Of x², y² and z².
  Vec3 mixed;    ///< Of xy, xz and yz.
  Vec3 linear;
  double constant;

  SDL_KERNEL Box3 bounds() const { return overlap(solid_bounds(false), solid_bounds(true)); }
  SDL_KERNEL bool contains(const Vec3& point) const { return value_at(point) < 0; }

  /// A box around the part of `box` that is inside. Only a quadric that follows the axes narrows it.
  SDL_KERNEL Box3 solid_bounds(bool inverted, Box3 box = Box3::everything()) const {
    if (mixed != Vec3(0)) return box;
    const double sign = inverted ? -1 : 1;
    const Vec3 weight = sign * squares;
    const Vec3 slope = sign * linear;
    Vec3 least;
    for (int axis = 0; axis < 3; ++axis)
      least[axis] = least_between(weight[axis], slope[axis], box.min[axis], box.max[axis]);
    for (int axis = 0; axis < 3; ++axis) {
      // What the other two axes leave for this one's terms.
      const double room = -sign * constant - least[(axis + 1) % 3] - least[(axis + 2) % 3];
      if (weight[axis] > 0) {
        const double centre = -slope[axis] / (2 * weight[axis]);
        const double reach = std::sqrt(std::max(room / weight[axis] + square(centre), 0.0));
        box.min[axis] = std::max(box.min[axis], centre - reach);
        box.max[axis] = std::min(box.max[axis], centre + reach);
      } else if (weight[axis] == 0 && slope[axis] > 0) {
        box.max[axis] = std::min(box.max[axis], room / slope[axis]);
      } else if (weight[axis] == 0 && slope[axis] < 0) {
        box.min[axis] = std::max(box.min[axis], room / slope[axis]);
      }
    }
    return box;
  }

  SDL_KERNEL void for_each_hit(const Ray& ray, auto& sink) const {
    const Quadratic along{second_degree(ray.direction), 0.5 * dot(gradient_at(ray.origin), ray.direction),
                          value_at(ray.origin)};
    if (along.discriminant() < 0) return;
    const Interval roots = along.roots();
    sink.offer(roots.from);
    sink.offer(roots.to);
  }

  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit&) const { return {gradient_at(point)}; }

 private:
  /// The least value of weight·t² + slope·t. The ends may be infinite.
  SDL_KERNEL static double least_between(double weight, double slope, double from, double to) {
    if (weight == 0) return slope == 0 ? 0 : std::min(slope * from, slope * to);
    const auto at = [&](double t) { return t * (weight * t + slope); };
    return weight > 0 ? at(std::min(std::max(-slope / (2 * weight), from), to)) : std::min(at(from), at(to));
  }

  SDL_KERNEL double second_degree(const Vec3& p) const {
    return dot(squares, p * p) + dot(mixed, Vec3(p.x * p.y, p.x * p.z, p.y * p.z));
  }

  SDL_KERNEL double value_at(const Vec3& p) const { return second_degree(p) + dot(linear, p) + constant; }

  SDL_KERNEL Vec3 gradient_at(const Vec3& p) const {
    return 2.0 * squares * p + linear +
           Vec3(mixed.x * p.y + mixed.y * p.z, mixed.x * p.x + mixed.z * p.z, mixed.y * p.x + mixed.z * p.y);
  }
};

}  // namespace sdl
