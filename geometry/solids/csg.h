#pragma once

#include "geometry/casting/ray_packet.h"

namespace sdl {

/// Flags those hits on one solid that its parents cut away, or whose rays miss a `bounded_by`. Each hit is
/// that of the ray in the same place of `lanes`.
void find_cut_hits(const Packet<Hit>& hits, const Packet<Vec3>& points, const RayPacket& rays,
                   const LaneList& lanes, Packet<int>& cut);

}  // namespace sdl
