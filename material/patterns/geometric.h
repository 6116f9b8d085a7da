#pragma once

#include "core/math/circle.h"
#include "material/patterns/context.h"

// Smooth patterns that are plain formulas of the point.
namespace sdl {

struct Gradient {
  Vec3 direction;  ///< Unit.

  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const {
    return wrap_above_one(dot(p, direction));
  }
};

struct Onion {
  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const { return fraction(length(p)); }
};

struct Leopard {
  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const {
    const Vec3 turns = p * (0.5 / pi);
    return square((sine_of_turns(turns.x) + sine_of_turns(turns.y) + sine_of_turns(turns.z)) / 3);
  }
};

struct Radial {
  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const {
    const double turn = 0.75 + lane_atan2(p.x, p.z) / (2 * pi);
    return ((std::abs(p.x) < 0.001) & (std::abs(p.z) < 0.001)) ? 0.25 : turn;
  }
};

struct Spiral {
  int arms;
  bool with_rings;  ///< `spiral2`.

  template <int N>
  SDL_KERNEL void values(const Packet<Vec3, N>& points, Count<N> count, const PatternSettings& settings,
                         Packet<double, N>& results) const {
    settings.stir(points, count, settings.turbulence.amount.x, results);
    compute(results, count, [&, arms = arms](int lane) {
      const Vec3 p = points[lane];
      const double radius = length(Vec2(p));
      const double turn = fraction(0.25 + lane_atan2(p.y, p.x) / (2 * pi));
      return p.z + radius + arms * (radius == 0 ? 0 : turn) + results[lane];
    });
    if (!with_rings) return;
    compute(results, count, [&](int lane) {
      return triangle_wave(length(Vec2(points[lane]))) + triangle_wave(results[lane]);
    });
  }
};

/// Falls from 1 to 0 over the first unit from a plane, an axis or a point.
struct Falloff {
  Vec3 axes;  ///< 1 for each coordinate that counts.

  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const {
    return std::max(0.0, 1 - length(axes * p));
  }
};

struct Boxed {
  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const {
    return std::max(0.0, 1 - max_component(abs(p)));
  }
};

struct Quilted {
  double control0 = 1;
  double control1 = 1;

  SDL_KERNEL double value(const Vec3& p, const PatternContext& context) const {
    return dot(abs(tilt(p, context)), Vec3(1.0 / 3));
  }

  SDL_KERNEL Vec3 tilt(const Vec3& p, const PatternContext&) const {
    const Vec3 from_centre = fract(p) - 0.5;
    const double r = length(from_centre);
    const double bezier = r * r * r + 3 * r * (1 - r) * ((1 - r) * control0 + r * control1);
    return 2 / std::numbers::sqrt3 * bezier * from_centre;
  }
};

}  // namespace sdl
