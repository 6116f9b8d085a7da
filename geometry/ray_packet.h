#pragma once

#include <atomic>

#include "core/packet.h"
#include "geometry/aggregate.h"
#include "geometry/box_sweep.h"

namespace sdl {

/// Rays of a scene in which nothing moves.
struct RayPacket {
  int count;
  const Packet<Vec3>& origins;
  const Packet<Vec3>& directions;
  const Packet<double>& clearances;
  const Solid* from = nullptr;            ///< The one whose surface they all leave.
  const Packet<Vec3>* outward = nullptr;  ///< Of that solid's shape, if it is convex.

  Ray operator[](int lane) const { return {origins[lane], directions[lane]}; }
};

template <>
struct Packet<Hit> {
  Packet<double> t;
  Packet<const Solid*> solids;
  Packet<std::uint32_t> parts;
  Packet<std::uint32_t> members;
  Packet<Vec2> locals;

  Hit operator[](int lane) const { return {t[lane], solids[lane], parts[lane], members[lane], locals[lane]}; }
  void set(int lane, const Hit& hit) {
    t.set(lane, hit.t), solids.set(lane, hit.solid), parts.set(lane, hit.part);
    members.set(lane, hit.member), locals.set(lane, hit.local);
  }
};

/// As `Aggregate::intersect`, for rays that all lie within `sweep`. For a nearest hit, the sweep's time must
/// be their distance. Each lane of `hits` comes with no solid, and with the end of its range as `t`.
/// `Query::AnyOpaque` ends at any hit here, even a clear one, and gives only its solid. Once `stop` is set,
/// slow shapes are left out.
void intersect(const Aggregate& all, const RayPacket& rays, const BoxSweep& sweep, RayKinds kinds,
               Query query, Packet<Hit>& hits, const std::atomic<bool>& stop);

/// As `world_surface`, for hits on one solid. `smooth_normals` is set only if the result is true.
bool world_surfaces(const Packet<Hit>& hits, const Packet<Vec3>& points, int count, Packet<Vec3>& normals,
                    Packet<Vec3>& smooth_normals);

}  // namespace sdl
