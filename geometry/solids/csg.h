#pragma once

#include "geometry/casting/ray_packet.h"

namespace sdl {

/// Flags those hits on one solid that its parents cut away. False if that takes more than the points.
bool find_cut_hits(const Packet<Hit>& hits, const Packet<Vec3>& points, int count, Packet<int>& cut);

}  // namespace sdl
