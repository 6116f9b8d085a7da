#pragma once

#include "core/limits.h"
#include "core/math/bits.h"
#include "geometry/shapes/crossing.h"
#include "geometry/shapes/isosurface.h"
#include "geometry/shapes/side_by_side.h"

// POV-Ray halves a stretch of a ray again and again, and drops each piece in which `max_gradient` says that
// the field cannot reach zero. Our searches drop the same pieces, so that a `max_gradient` that is too low
// leaves the same holes. They give the field the sign that makes it positive at their start.
namespace sdl::isosurface_search {

enum Part : std::uint8_t { level_set, container_wall };

/// The accuracy is at least a billionth of the container.
inline constexpr int most_halvings = 32;

/// An isosurface's settings, as distances along one ray.
struct Rules {
  /// In units of `accuracy`: the field is taken to be straight over this length.
  static constexpr double straight_length = 4;

  double accuracy;
  double max_slope;

  SDL_KERNEL static Rules along(const Isosurface& shape, const Ray& ray) {
    const double speed = length(ray.direction);
    return {shape.accuracy / speed, shape.max_gradient * speed};
  }

  /// How far a ray goes from one crossing before it looks for the next.
  SDL_KERNEL double gap() const { return 5 * accuracy; }

  /// It is not the range's own start, so that asking again finds the same crossings.
  SDL_KERNEL double first_stop(double range_start, bool starts_on_shape, const Interval& span) const {
    return std::clamp(starts_on_shape ? range_start + gap() : std::min(range_start, 0.0), span.from, span.to);
  }

  /// Negative for a piece in which the field may be.
  SDL_KERNEL double clearness(double before, double after, double length) const {
    const double by_slope = before + after - max_slope * length;
    return length < accuracy ? after : by_slope;
  }

  SDL_KERNEL bool is_halved(double before, double after, double length) const {
    return (length < accuracy) | (before + after < max_slope * length);
  }

  /// In a piece that is not clear. NaN if that must be cut further.
  SDL_KERNEL double crossing_in(const RaySample& start, double after, double length,
                                bool is_first_cut) const {
    // The crossing itself was in a piece that was dropped.
    if (!(start.value >= 0)) return start.t;
    if (after < 0 && (length < accuracy || (!is_first_cut && length < straight_length * accuracy)))
      return start.t + length * start.value / (start.value - after);
    return std::numeric_limits<double>::quiet_NaN();
  }

  /// POV-Ray stops at the far end of the first piece that is shorter than the accuracy. Scenes that place
  /// objects by `trace` come out the same only if the hit is there.
  SDL_KERNEL double hit_at(double crossing, double start, double length) const {
    const double piece = std::ldexp(length, -std::max(std::ilogb(length / accuracy) + 1, 0));
    return start + (std::floor((crossing - start) / piece) + 1) * piece;
  }
};

/// Looks for the first crossing in a stretch of a ray, a point at a time (side_by_side.h).
class Halving {
 public:
  /// `first` and `last` hold the field at the ends. False if that settles it.
  SDL_KERNEL bool begin(const Isosurface&, const Ray& ray, const Rules& rules, const RaySample& first,
                        const RaySample& last, double farthest) {
    origin_ = ray.origin, direction_ = ray.direction;
    rules_ = rules;
    farthest_ = farthest;
    sign_ = first.value < 0 ? -1 : 1;
    from_ = first.t;
    length_ = last.t - first.t;
    start_ = {first.t, std::abs(first.value)};
    piece_ = {sign_ * last.value, length_};
    place_ = 0;
    waiting_count_ = 0;
    crossing_ = infinity;
    samples_ = 2;
    return rules.is_halved(start_.value, piece_.after, length_);
  }

  SDL_KERNEL Vec3 point() const { return origin_ + (start_.t + 0.5 * piece_.length) * direction_; }

  SDL_KERNEL bool take(double value) {
    waiting_[waiting_count_++] = piece_.after;
    piece_ = {sign_ * value, 0.5 * piece_.length};
    place_ *= 2;
    while (!(rules_.clearness(start_.value, piece_.after, piece_.length) < 0)) {
      if (waiting_count_ == 0) return false;
      start_ = {start_.t + piece_.length, piece_.after};
      const int finished_halves = lowest_bit(++place_);
      place_ >>= finished_halves;
      piece_ = {waiting_[--waiting_count_], piece_.length * static_cast<double>(1LL << finished_halves)};
    }
    if (start_.t >= farthest_) return false;
    const double crossing =
        rules_.crossing_in(start_, piece_.after, piece_.length, piece_.length == 0.5 * length_);
    if (!std::isnan(crossing)) crossing_ = crossing;
    return std::isnan(crossing) && place_ >> (most_halvings - 1) == 0 && waiting_count_ < most_halvings &&
           (samples_ += 2) <= limits::isosurface_samples;
  }

  SDL_KERNEL void finish_alone(const Isosurface& shape) {
    search_alone(*this, [&](const Vec3& at) { return shape.field(at); });
  }

  /// Infinite if there is none.
  SDL_KERNEL double hit() const {
    return crossing_ < infinity ? rules_.hit_at(crossing_, from_, length_) : infinity;
  }
  SDL_KERNEL int samples() const { return samples_; }

 private:
  struct Piece {
    double after;  ///< The field at its end.
    double length;
  };

  Vec3 origin_, direction_;
  Rules rules_;
  double farthest_, sign_, from_, length_, crossing_;
  RaySample start_;
  Piece piece_;
  unsigned place_;  ///< Among the pieces of its length.
  int samples_, waiting_count_;
  double waiting_[most_halvings];  ///< The field at the end of each second half that is still to come.
};

}  // namespace sdl::isosurface_search
