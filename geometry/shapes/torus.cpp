#include "geometry/shapes/torus.h"

#include "geometry/shapes/quartic_march.h"

namespace sdl {

[[gnu::flatten]] void Torus::find_first_crossings(const RaySpans<>& rays, FirstCrossings& crossings) const {
  Packet<double>& found = crossings.t;
  QuarticMarch march;
  Packet<double> firsts, lengths;
  for_each_lane(rays.count, [&, ring = *this](int lane) {
    const Interval inside = ring.near_ring(rays[lane], {rays.starts[lane], rays.ends[lane]});
    firsts.set(lane, inside.from);
    lengths.set(lane, inside.to - inside.from);
    const bool may_meet =
        (inside.from < inside.to) & !ring.is_in_hole(rays[lane].at(inside.from), rays[lane].at(inside.to));
    march.start(lane, ring.quartic_along(across(rays[lane], inside)), {0, may_meet ? 1.0 : 0.0});
  });
  march.find_roots(rays.count, found);
  compute(found, rays.count, [&](int lane) {
    const double t = firsts[lane] + lengths[lane] * found[lane];
    return found[lane] == infinity ? infinity : t;
  });
  for (int lane = 0; is_thin() && lane < rays.count; ++lane) {
    if (found[lane] < infinity)
      found.set(lane, polish(rays.origins[lane], rays.directions[lane], found[lane]));
  }
}

}  // namespace sdl
