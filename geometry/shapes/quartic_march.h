#pragma once

#include "core/math/bezier.h"
#include "core/packet.h"

namespace sdl {

/// Finds the first root of a quartic in each lane. Each step goes to the root of a parabola that lies between
/// the quartic and zero for some way ahead, so none passes a root, and all lanes do the same.
class QuarticMarch {
 public:
  [[gnu::always_inline]] void start(int lane, const PowerSeries<4>& quartic, const Interval& stretch) {
    const double sign = quartic.about(stretch.from).terms[0] < 0 ? -1 : 1;
#pragma GCC unroll 5
    for (int i = 0; i < 5; ++i) terms_[i].set(lane, sign * quartic.terms[i]);
    places_.set(lane, stretch.from < stretch.to ? double{stretch.from} : infinity);
    ends_.set(lane, stretch.to);
    reaches_.set(lane, stretch.from < stretch.to ? 0.3 * (stretch.to - stretch.from) : 0);
  }

  /// Infinity where there is none, and NaN where the steps do not settle, as for a ray that grazes.
  void find_roots(int count, Packet<double>& roots);

 private:
  Packet<double> terms_[5];  ///< Positive up to the root.
  Packet<double> places_, ends_;
  Packet<double> reaches_;  ///< How far the next parabola holds; 0 once the lane is done.
};

}  // namespace sdl
