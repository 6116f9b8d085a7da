#include "geometry/casting/scattered_rays.h"

#include "geometry/casting/packet_caster.h"

namespace sdl {

void intersect_scattered(const Aggregate& all, const RayPacket& rays, RayKinds kinds, Query query,
                         Packet<Hit>& hits, const std::atomic<bool>& stop) {
  PacketCaster caster(rays, query, hits, stop);
  for (const Solid* solid : all.unbounded) {
    if ((solid->hidden_from & kinds) == 0) caster.cast_at(*solid);
  }
  for (const Aggregate::Tree& tree : all.trees) {
    if (!caster.cast_as_stream(tree, kinds)) return caster.cast_singly(all, kinds);
  }
}

}  // namespace sdl
