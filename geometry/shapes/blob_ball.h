#pragma once

#include "core/math/bezier.h"
#include "geometry/shapes/blob.h"

namespace sdl {

/// A ray's way through a ball of a blob's field.
struct BallPassage {
  Interval span;  ///< Not `is_met` if the ray misses.
  double closest;
  double peak;  ///< The falloff there.
  double speed_squared;

  /// Of a unit ball at the origin, within `limits`.
  SDL_KERNEL static BallPassage of(const Vec3& origin, const Vec3& direction, const Interval& limits) {
    const double speed_squared = length_squared(direction);
    const double per_speed_squared = 1 / (speed_squared > 1e-200 ? speed_squared : 1e-200);
    const double closest = -dot(origin, direction) * per_speed_squared;
    const double peak = 1 - length_squared(origin + closest * direction);
    const double half_chord = std::sqrt((peak > 0 ? peak : 0) * per_speed_squared);
    const double entry = closest - half_chord, exit = closest + half_chord;
    return {{entry > limits.from ? entry : double{limits.from}, exit < limits.to ? exit : double{limits.to}},
            closest,
            peak,
            speed_squared};
  }

  SDL_KERNEL bool is_met() const { return span.from < span.to; }

  /// 1 − q², by the distance past `t`.
  SDL_KERNEL PowerSeries<2> falloff_from(double t) const {
    const double slope = speed_squared * (closest - t);
    return {peak - slope * (closest - t), 2 * slope, -speed_squared};
  }

  /// The greatest falloff within the span, from `t` on.
  SDL_KERNEL double peak_from(double t) const {
    const double first = span.from > t ? double{span.from} : t;
    const double later = closest > first ? closest : first;
    return peak - speed_squared * square(closest - (later < span.to ? later : double{span.to}));
  }
};

/// A cylinder is a tube between two half balls. Across the tube, the field is that of a ball too.
enum class BlobPiece : std::uint8_t { Sphere, Foot, Tube, Head };

/// `ray` is in the component's space.
template <BlobPiece Piece>
SDL_KERNEL BallPassage passage_through(const Ray& ray, double length) {
  const Vec3 &origin = ray.origin, &direction = ray.direction;
  // With constant limits, GCC would make no SIMD code.
  if constexpr (Piece == BlobPiece::Sphere)
    return BallPassage::of(origin, direction, {length - infinity, length + infinity});
  const double pace = direction.z == 0 ? 1e300 : 1 / direction.z;
  const double low = ((origin.z == 0) & (direction.z == 0)) ? -infinity : -origin.z * pace;
  const double high = (length - origin.z) * pace;
  const double beyond = std::copysign(infinity, pace);
  const auto between = [](double a, double b) { return Interval{a < b ? a : b, a < b ? b : a}; };
  if constexpr (Piece == BlobPiece::Foot) return BallPassage::of(origin, direction, between(-beyond, low));
  if constexpr (Piece == BlobPiece::Tube)
    return BallPassage::of({origin.x, origin.y, 0}, {direction.x, direction.y, 0}, between(low, high));
  return BallPassage::of(origin - Vec3(0, 0, length), direction, between(high, beyond));
}

/// Adds weight·falloff².
SDL_KERNEL inline void add_field(PowerSeries<4>& field, const PowerSeries<2>& falloff, double weight) {
  const auto& [constant, linear, quadratic] = falloff.terms;
  field.terms[0] += weight * constant * constant;
  field.terms[1] += weight * 2 * constant * linear;
  field.terms[2] += weight * (linear * linear + 2 * constant * quadratic);
  field.terms[3] += weight * 2 * linear * quadratic;
  field.terms[4] += weight * quadratic * quadratic;
}

}  // namespace sdl
