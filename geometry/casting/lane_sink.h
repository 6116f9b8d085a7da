#pragma once

#include "core/math/ray.h"

namespace sdl {

/// Stands in for a `HitSink`, and is small enough to live in registers.
struct LaneSink {
  Interval range;
  std::uint64_t part = 0;  ///< As wide as a distance, so that one mask serves both.

  bool offer(double t, std::uint64_t offered_part = 0) {
    const bool in_range = (t > range.from) & (t < range.to);
    range.to = in_range ? t : range.to;
    part = in_range ? offered_part : part;
    return in_range;
  }
};

template <class S>
concept CrossesPackets = requires(const S shape, Ray ray, LaneSink sink) {
  shape.for_each_hit(ray, sink);
};

/// Whether its `contains` and `surface_at` can become SIMD code.
template <class S>
concept HasLaneFormulas = CrossesPackets<S> || requires {
  S::has_lane_formulas;
};

}  // namespace sdl
