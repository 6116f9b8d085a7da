#include "geometry/shapes/quartic_march.h"

namespace sdl {

[[gnu::flatten]] void QuarticMarch::find_roots(int count, Packet<double>& roots) {
  constexpr int most_steps = 20;
  for (int turn = 0, going = count; turn < most_steps && going > 0; ++turn) {
    going = count_lanes(count, [&](int lane) {
      const double from = places_[lane];
      const double reach = reaches_[lane];
      const PowerSeries<4> here =
          PowerSeries<4>{terms_[0][lane], terms_[1][lane], terms_[2][lane], terms_[3][lane], terms_[4][lane]}
              .about(from);
      const auto [value, slope, second, third, fourth] = here.terms;
      const double cubic_bend = (third + (fourth < 0 ? fourth * reach : 0)) * reach;
      const double bend = second + (cubic_bend < 0 ? cubic_bend : 0);
      const double root = std::sqrt(slope * slope - 4 * bend * value);
      const double falling = root - slope;
      const double to_zero = (slope < 0 ? 2 * value : -slope - root) / (slope < 0 ? falling : 2 * bend);
      const bool meets = (to_zero < reach) & ((slope < 0) | (bend < 0));
      const double step = meets ? to_zero : reach;
      // The parabola is no farther than this from the quartic.
      const double gap = (std::abs(third) + std::abs(fourth) * reach) * reach * step * step;
      const double tolerance = -1e-13 * slope * (std::abs(from) + step);
      const double next_reach = (meets & (gap <= tolerance)) ? 0 : step > 0 ? 3 * step : reach;
      // By Descartes' rule of signs, there is no root ahead if no term is negative.
      const double lowest = std::min(std::min(slope, second), std::min(third, fourth));
      const double next = from + step < ends_[lane] ? from + step : infinity;
      const double place = lowest >= 0 ? infinity : next;
      places_.set(lane, reach > 0 ? place : from);
      reaches_.set(lane, place < infinity ? next_reach : 0);
      const bool goes_on = reaches_[lane] > 0;
      return goes_on;
    });
  }
  compute(roots, count, [&](int lane) {
    const double place = places_[lane];
    return reaches_[lane] > 0 ? std::numeric_limits<double>::quiet_NaN() : place;
  });
}

}  // namespace sdl
