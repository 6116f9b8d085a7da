#pragma once

#include "geometry/casting/ray_packet.h"

namespace sdl {

/// `intersect`, for rays that no narrow sweep holds.
void intersect_scattered(const Aggregate& all, const RayPacket& rays, RayKinds kinds, Query query,
                         Packet<Hit>& hits, const std::atomic<bool>& stop);

}  // namespace sdl
