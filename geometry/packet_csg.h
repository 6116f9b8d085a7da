#pragma once

#include "core/packet.h"
#include "geometry/solid.h"

namespace sdl {

/// Sets `cut` to 1 for each point of a solid's shape that CSG takes away, and to 0 for the others. Returns
/// false, instead, if `bounded_by` makes that depend on the ray.
bool find_cut_points(const Solid& solid, const Packet<Vec3>& points, int count, Packet<int>& cut);

}  // namespace sdl
