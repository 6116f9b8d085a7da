#pragma once

#include "function/batch.h"
#include "geometry/shapes/isosurface_search.h"

namespace sdl::isosurface_search {

/// Takes several halvings at once, by cutting each piece into as many parts as a batch has points. Whoever
/// drives it samples the piece at hand: along the ray, or beside those of other rays.
class BatchSearch {
 public:
  /// The field at the ends of the parts, with the search's sign.
  using Values = std::array<double, batch_size + 1>;

  struct Piece {
    double from;
    double step;
    Values values;      ///< All but the first are for the driver to set.
    unsigned suspects;  ///< Likewise: a bit for each part that `is_suspect`.
  };

  /// `first` holds the field.
  SDL_KERNEL bool begin(const Isosurface& shape, const Ray& own_ray, const Rules& own_rules,
                        const RaySample& first, const RaySample& last, double farthest) {
    origin = own_ray.origin, direction = own_ray.direction;
    rules = own_rules;
    sign = first.value < 0 ? -1 : 1;
    resolved_depth_ = shape.resolved_depth;
    farthest_ = farthest;
    length_ = last.t - first.t;
    crossing_ = infinity;
    samples_ = depth_ = 0;
    return cut({first.t, std::abs(first.value)}, length_);
  }

  SDL_KERNEL Piece& piece() { return pieces_[depth_ - 1]; }

  /// `max_gradient` must allow for the steepest place of all. Where the samples resolve the field, how much
  /// they bend gives a far better bound on how low it can dip between them. This is 0 there, and else
  /// infinite.
  SDL_KERNEL double distrust() {
    return depth_ >= resolved_depth_ || piece().step < Rules::straight_length * rules.accuracy ? 0 : infinity;
  }

  /// At a sample between two others. It counts as 0 at a piece's ends.
  SDL_KERNEL static double bend(double before, double here, double after) {
    return std::abs(before - 2 * here + after);
  }

  /// Whether the field may be negative in a part. `bends` is the sum of those at its ends.
  SDL_KERNEL static bool is_suspect(const Rules& rules, double before, double after, double step,
                                    double bends, double distrust) {
    const double dip = (before < after ? before : after) - 0.75 * bends - distrust;
    const double clearness = rules.clearness(before, after, step);
    return (clearness < dip ? dip : clearness) < 0;
  }

  /// Once the piece is sampled. False if there is no other.
  SDL_KERNEL bool go_on() {
    for (; depth_ > 0; --depth_) {
      for (Piece& open = piece(); open.suspects != 0;) {
        const int part = lowest_bit(open.suspects);
        open.suspects &= open.suspects - 1;
        if (!is_reached(open, part)) continue;
        const RaySample start{open.from + part * open.step, open.values[part]};
        if (start.t >= farthest_) return false;
        const double crossing = rules.crossing_in(start, open.values[part + 1], open.step, depth_ == 1);
        if (std::isnan(crossing)) return cut(start, open.step);
        crossing_ = crossing;
        return false;
      }
    }
    return false;
  }

  /// Samples along the ray to the search's end.
  SDL_KERNEL void finish_alone(const Isosurface& shape) {
    do {
      Piece& open = piece();
      PointBatch points;
      Batch results;
      const Vec3 start = origin + open.from * direction, stride = direction * open.step;
      for (int i = 0; i < batch_size; ++i) {
        points[0][i] = start.x + (i + 1) * stride.x;
        points[1][i] = start.y + (i + 1) * stride.y;
        points[2][i] = start.z + (i + 1) * stride.z;
      }
      evaluate_batch(*shape.function, points, results);
      std::array<double, batch_size + 2> values;
      Values bends;
      values.front() = open.values[0], values.back() = 0;
      for (int i = 0; i < batch_size; ++i) values[i + 1] = sign * (results[i] - shape.threshold);
      for (int i = 1; i <= batch_size; ++i) bends[i] = bend(values[i - 1], values[i], values[i + 1]);
      bends.front() = bends.back() = 0;
      const double doubt = distrust();
      unsigned suspects = 0;
      for (int i = 0; i < batch_size; ++i)
        suspects |=
            unsigned{is_suspect(rules, values[i], values[i + 1], open.step, bends[i] + bends[i + 1], doubt)}
            << i;
      for (int i = 1; i <= batch_size; ++i) open.values[i] = values[i];
      open.suspects = suspects;
    } while (go_on());
  }

  /// Infinite if there is none.
  SDL_KERNEL double hit() const {
    return crossing_ < infinity ? rules.hit_at(crossing_, pieces_[0].from, length_) : infinity;
  }
  /// The field at the end of the stretch, after `finish_alone`.
  SDL_KERNEL double last_value() const { return sign * pieces_[0].values.back(); }
  SDL_KERNEL int samples() const { return samples_; }

  Vec3 origin, direction;
  Rules rules;
  double sign;

 private:
  static constexpr int deepest = most_halvings / 4;

  SDL_KERNEL bool cut(const RaySample& start, double length) {
    if (depth_ == deepest || (samples_ += batch_size) > limits::isosurface_samples) return false;
    Piece& next = pieces_[depth_++];
    next.from = start.t;
    next.step = length / batch_size;
    next.values[0] = start.value;
    return true;
  }

  /// Whether halving would have come down to this part.
  SDL_KERNEL bool is_reached(const Piece& open, int part) const {
    bool is_halved = true;
#pragma GCC unroll 4
    for (int width = batch_size; width > 1; width /= 2) {
      const int first = part & ~(width - 1);
      is_halved &= rules.is_halved(open.values[first], open.values[first + width], width * open.step);
    }
    return is_halved;
  }

  double farthest_, length_, crossing_;
  int resolved_depth_, samples_, depth_;
  Piece pieces_[deepest];
};

}  // namespace sdl::isosurface_search
