#pragma once

#include "core/box.h"
#include "core/roots.h"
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

  /// Finite across an ellipsoid or an elliptic cylinder that follows the axes.
  SDL_KERNEL Box3 solid_bounds(bool inverted) const {
    Box3 box = Box3::everything();
    if (mixed != Vec3(0)) return box;
    const double sign = inverted ? -1 : 1;
    double room = -sign * constant;
    for (int axis = 0; axis < 3; ++axis) {
      const double weight = sign * squares[axis];
      if (weight < 0 || (weight == 0 && linear[axis] != 0)) return box;
      if (weight > 0) room += square(linear[axis]) / (4 * weight);
    }
    for (int axis = 0; axis < 3; ++axis) {
      if (squares[axis] == 0) continue;
      const double centre = -linear[axis] / (2 * squares[axis]);
      const double reach = std::sqrt(std::max(room, 0.0) / std::abs(squares[axis]));
      box.min[axis] = centre - reach;
      box.max[axis] = centre + reach;
    }
    return box;
  }

  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const {
    double roots[2];
    const int count =
        solve_quadratic(second_degree(ray.direction), 0.5 * dot(gradient_at(ray.origin), ray.direction),
                        value_at(ray.origin), roots);
    for (int i = 0; i < count; ++i) {
      if (sink.offer(roots[i])) return;
    }
  }

  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit&) const { return {gradient_at(point)}; }

 private:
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
