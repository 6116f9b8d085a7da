#pragma once

#include "core/math/bezier.h"
#include "geometry/shapes/ray_spans.h"

namespace sdl {

/// A polynomial in each lane, and its roots from 0 to 1.
template <int Degree>
class LaneRoots {
 public:
  /// A lane that is not `wanted` gets no root.
  template <class CurveOf, class Wanted>
  [[gnu::always_inline]] LaneRoots(int count, CurveOf curve_of, Wanted wanted) : count_(count) {
    crossing_ = count_lanes(count, [&](int lane) {
      const Bezier<double, Degree> curve = curve_of(lane);
      double changes = 0;
#pragma GCC unroll 8
      for (int i = 0; i <= Degree; ++i) {
        points_[i].set(lane, curve.points[i]);
        if (i > 0)
          changes += std::abs((curve.points[i] < 0 ? 1.0 : 0.0) - (curve.points[i - 1] < 0 ? 1.0 : 0.0));
      }
      changes_.set(lane, wanted(lane) ? changes : 0);
      return changes_[lane] > 0;
    });
  }

  /// Calls `use(roots)` with packets that are NaN where they have none, and `singly(lane)` for a lane that
  /// may have more than those.
  template <class Use, class Singly>
  [[gnu::always_inline]] void find(Use use, Singly singly) {
    if (crossing_ == 0) return;
    if constexpr (Degree == 1) {
      use_each(use, [&](int lane) { return points_[0][lane] / (points_[0][lane] - points_[1][lane]); });
    } else if constexpr (Degree == 2) {
      Packet<Vec2> roots;
      compute(roots, count_, [&](int lane) { return both_roots(curve(lane)); });
      use_each(use, [&](int lane) { return roots.x[lane]; });
      use_each(use, [&](int lane) { return roots.y[lane]; });
    } else {
      Packet<double> roots;
      if (crossing_ >= fewest_lanes) close_in(roots);
      const LaneList unsettled = LaneList::where(
          count_, [&, most = crossing_ >= fewest_lanes ? 1 : 0](int lane) { return changes_[lane] > most; });
      if (unsettled.size() < crossing_)
        use_each(use, [&](int lane) { return changes_[lane] == 1 ? roots[lane] : none; });
      for (const int lane : unsettled) singly(lane);
    }
  }

 private:
  static constexpr double none = std::numeric_limits<double>::quiet_NaN();

  [[gnu::always_inline]] Bezier<double, Degree> curve(int lane) const {
    Bezier<double, Degree> own;
#pragma GCC unroll 8
    for (int i = 0; i <= Degree; ++i) own.points[i] = points_[i][lane];
    return own;
  }

  template <class Use, class RootOf>
  [[gnu::always_inline]] void use_each(Use& use, RootOf root_of) const {
    Packet<double> roots;
    const int found = count_lanes(count_, [&](int lane) {
      const double root = root_of(lane);
      const bool counts = (changes_[lane] > 0) & (root >= 0) & (root <= 1);
      roots.set(lane, counts ? root : none);
      return counts;
    });
    if (found > 0) use(roots);
  }

  /// Newton's method, held within a bracket. A lane that does not settle is marked as having more roots.
  [[gnu::noinline, gnu::flatten]] void close_in(Packet<double>& roots) {
    Packet<double> lows, highs, steps;
    for_each_lane(count_, [&](int lane) {
      const double start = points_[0][lane];
      roots.set(lane, start / (start - points_[Degree][lane]));
      lows.set(lane, 0), highs.set(lane, 1);
      steps.set(lane, changes_[lane] == 1 ? 1 : 0);
    });
    for (int turn = 0, going = crossing_; turn < 10 && going > 0; ++turn) {
      going = count_lanes(count_, [&](int lane) {
        const double u = roots[lane];
        const PowerSeries<Degree> here = PowerSeries<Degree>::of(curve(lane)).about(u);
        const double ahead = here.terms[0] * (points_[0][lane] < 0 ? -1.0 : 1.0);
        const double old_low = lows[lane], old_high = highs[lane], old_step = steps[lane];
        const double low = ahead >= 0 ? u : old_low;
        const double high = ahead <= 0 ? u : old_high;
        const double newton = u - here.terms[0] / here.terms[1];
        const bool is_held = (newton >= low) & (newton <= high);
        const double next = is_held ? newton : 0.5 * (low + high);
        const double step = is_held ? std::abs(next - u) : high - low;
        lows.set(lane, low), highs.set(lane, high);
        roots.set(lane, old_step > last_newton_step ? next : u);
        steps.set(lane, old_step > last_newton_step ? step : 0);
        return steps[lane] > last_newton_step;
      });
    }
    compute(changes_, count_,
            [&](int lane) { return changes_[lane] + (steps[lane] > last_newton_step ? 1 : 0); });
  }

  int count_;
  int crossing_;
  Packet<double> points_[Degree + 1];
  Packet<double> changes_;  ///< Of sign among the control points. There are no more roots than that.
};

/// `curve.at(u)`, a coordinate at a time, since GCC makes no SIMD code of a loop that copies whole vectors.
template <int Degree>
[[gnu::always_inline]] inline Vec2 point_on(const Bezier<Vec2, Degree>& curve, double u) {
  return {curve.mapped([](const Vec2& point) { return point.x; }).at(u),
          curve.mapped([](const Vec2& point) { return point.y; }).at(u)};
}

/// Keeps the nearest of the crossings that each lane is offered.
class NearestCrossings {
 public:
  /// Stands in for a `HitSink`.
  struct Sink {
    NearestCrossings& all;
    int lane;

    void offer(double t, std::uint32_t part, const Vec2& local) { all.offer(lane, t, part, local); }
  };

  /// `found` starts at the rays' ends.
  NearestCrossings(const Packet<double>& starts, FirstCrossings& found) : starts_(starts), found_(found) {}

  Interval range(int lane) const { return {starts_[lane], found_.t[lane]}; }

  [[gnu::always_inline]] void offer(int lane, double t, std::uint64_t part, const Vec2& local) {
    const double old_t = found_.t[lane];
    const std::uint64_t old_part = found_.parts[lane];
    const Vec2 old = found_.locals[lane];
    const bool is_nearer = (t > starts_[lane]) & (t < old_t);
    found_.t.set(lane, is_nearer ? t : old_t);
    found_.parts.set(lane, is_nearer ? part : old_part);
    found_.locals.set(
        lane, {is_nearer ? double{local.x} : double{old.x}, is_nearer ? double{local.y} : double{old.y}});
  }

 private:
  const Packet<double>& starts_;
  FirstCrossings& found_;
};

}  // namespace sdl
