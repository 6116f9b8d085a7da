#pragma once

#include "core/math/transform.h"
#include "core/noise/lanes.h"
#include "core/one_of.h"

namespace sdl {

class Arena;

struct TurbulenceWarp {
  Vec3 amount{0};
  Turbulence shape;

  template <int N>
  SDL_KERNEL void apply(Packet<Vec3, N>& points, Count<N> count) const {
    Packet<Vec3, N> swirls;
    vector_turbulence(points, count, shape, swirls);
    compute(points, count, [&, scale = amount](int lane) { return points[lane] + scale * swirls[lane]; });
  }
};

struct RepeatWarp {
  int axis = 0;
  double width = 1;
  Vec3 flip{1};  ///< -1 on the axes that every second copy mirrors.
  Vec3 offset{0};

  SDL_KERNEL Vec3 apply(const Vec3& point) const;
};

struct BlackHoleWarp {
  Vec3 centre{0};
  double radius = 1;
  double strength = 1;
  double falloff = 2;
  bool inverse = false;
  Vec3 period{0};   ///< 0 on the axes along which the hole is not repeated.
  Vec3 scatter{0};  ///< How far a repeated hole may stray.

  /// A pattern may have thousands, each of which moves few points.
  template <int N>
  SDL_KERNEL void apply(Packet<Vec3, N>& points, Count<N> count) const {
    const auto is_near = [&, hole = centre,
                          reach = period != Vec3(0) || !(radius > 0) ? infinity : square(radius)](int lane) {
      return length_squared(points[lane] - hole) <= reach;
    };
    if (count_lanes(count, is_near) == 0) return;
    for (const int lane : Lanes<N>::where(count, is_near)) points.set(lane, apply(points[lane]));
  }

  SDL_KERNEL Vec3 apply(const Vec3& point) const;
};

/// Wraps the xy plane around a shape.
struct MappingWarp {
  enum class Onto : std::uint8_t { Plane, Cylinder, Sphere, Torus, Cube };

  Onto onto = Onto::Plane;
  Vec3 orientation{0, 0, 1};
  double distance_exponent = 0;
  double major_radius = 1;
  double plane_distance = 0;

  /// The two coordinates along the shape, and the distance from its middle.
  SDL_LARGE_KERNEL Vec3 unwrap(const Vec3& point) const;
  SDL_KERNEL Vec3 apply(const Vec3& point) const;
};

using Warp = OneOf<TurbulenceWarp, RepeatWarp, BlackHoleWarp, MappingWarp>;

/// A pattern's transformations and warps. A point goes through them last-written first, and neighbouring
/// transformations are merged.
class Placement {
 public:
  /// Takes the inverse of the transformation that was written.
  void add(const Transform& old_from_new) { first_ = first_ * old_from_new; }
  void add(Arena& arena, Warp warp);

  template <int N>
  SDL_KERNEL void apply(const Packet<Vec3, N>& outer, Count<N> count, Packet<Vec3, N>& inner) const {
    transform_points(first_, outer, count, inner);
    if (steps_ != nullptr) apply_steps(inner, count);
  }

  bool has_warps() const { return steps_ != nullptr; }

  /// All the transformations, without the warps.
  SDL_KERNEL Transform pattern_from_outer() const {
    return steps_ == nullptr ? first_ : steps_->rest * first_;
  }

  /// For the copy on a GPU.
  void for_each_member(auto&& visit) const { visit(steps_); }

 private:
  struct Step {
    Warp warp;
    const Step* next;
    bool transforms;  ///< Whether `then` does anything.
    Transform then;
    Transform rest;  ///< `then`, and the transformations of all later steps.
  };

  template <int N>
  SDL_LARGE_KERNEL void apply_steps(Packet<Vec3, N>& points, Count<N> count) const;

  Transform first_;
  const Step* steps_ = nullptr;
};

}  // namespace sdl
