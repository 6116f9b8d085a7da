#include "geometry/shapes/torus.h"

namespace sdl {

/// Each step goes to the root of a parabola that lies between the quartic and zero for some way ahead, so
/// none passes a root, and all lanes do the same.
[[gnu::flatten]] void Torus::find_first_crossings(const RaySpans<>& rays, Packet<double>& found) const {
  constexpr int most_steps = 20;
  constexpr double last_step = 1e-6;  // It leaves an error of about its square.
  Packet<double> terms[5];            // About `places`, and positive there.
  Packet<double> firsts, lengths, places;
  Packet<double> reaches;  // How far the next parabola holds; 0 once the lane is done.
  for_each_lane(rays.count, [&, ring = *this](int lane) {
    const Interval inside = ring.near_ring(rays[lane], {rays.starts[lane], rays.ends[lane]});
    const PowerSeries<4> quartic = ring.quartic_along(across(rays[lane], inside));
    const double sign = quartic.terms[0] < 0 ? -1 : 1;
#pragma GCC unroll 5
    for (int i = 0; i < 5; ++i) terms[i].set(lane, sign * quartic.terms[i]);
    firsts.set(lane, inside.from);
    lengths.set(lane, inside.to - inside.from);
    const bool may_meet =
        (inside.from < inside.to) & !ring.is_in_hole(rays[lane].at(inside.from), rays[lane].at(inside.to));
    places.set(lane, may_meet ? 0 : 1);
    reaches.set(lane, may_meet ? 0.3 : 0);
  });
  for (int turn = 0; turn < most_steps; ++turn) {
    const int going = count_lanes(rays.count, [&](int lane) {
      const PowerSeries<4> here{terms[0][lane], terms[1][lane], terms[2][lane], terms[3][lane],
                                terms[4][lane]};
      const auto& [value, slope, second, third, fourth] = here.terms;
      const double reach = reaches[lane];
      const double cubic_bend = (third + (fourth < 0 ? fourth * reach : 0)) * reach;
      const double bend = second + (cubic_bend < 0 ? cubic_bend : 0);
      const double root = std::sqrt(slope * slope - 4 * bend * value);
      const double falling = root - slope;
      const double to_zero = (slope < 0 ? 2 * value : -slope - root) / (slope < 0 ? falling : 2 * bend);
      const bool meets = (to_zero < reach) & ((slope < 0) | (bend < 0)) & (reach > 0);
      const double step = meets ? to_zero : reach;
      const PowerSeries<4> next = here.about(step);
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) terms[i].set(lane, next.terms[i]);
      const double place = places[lane] + step;
      const bool goes_on = (step > last_step) & (place < 1);
      places.set(lane, place);
      reaches.set(lane, goes_on ? 3 * step : 0);
      return goes_on;
    });
    if (going == 0) break;
  }
  compute(found, rays.count, [&](int lane) {
    const double t = firsts[lane] + lengths[lane] * places[lane];
    return reaches[lane] > 0 ? std::numeric_limits<double>::quiet_NaN() : places[lane] < 1 ? t : infinity;
  });
  for (int lane = 0; is_thin() && lane < rays.count; ++lane) {
    if (found[lane] < infinity)
      found.set(lane, polish(rays.origins[lane], rays.directions[lane], found[lane]));
  }
}

}  // namespace sdl
