#pragma once

#include <atomic>

#include "core/packet.h"
#include "geometry/casting/aggregate.h"
#include "geometry/casting/box_sweep.h"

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

template <int N>
struct Packet<Hit, N> {
  Packet<double, N> t;
  Packet<const Solid*, N> solids;
  Packet<std::uint32_t, N> parts;
  Packet<std::uint32_t, N> members;
  Packet<Vec2, N> locals;

  SDL_KERNEL Hit operator[](int lane) const {
    return {t[lane], solids[lane], parts[lane], members[lane], locals[lane]};
  }
  SDL_KERNEL void set(int lane, const Hit& hit) {
    t.set(lane, hit.t), solids.set(lane, hit.solid), parts.set(lane, hit.part);
    members.set(lane, hit.member), locals.set(lane, hit.local);
  }
};

/// As `Aggregate::intersect`, for rays that all lie within `sweep`. For a nearest hit, the sweep's time must
/// be their distance. Each lane of `hits` comes with no solid, and with the end of its range as `t`.
/// Of an opaque hit, `Query::AnyOpaque` gives only the solid. Once `stop` is set,
/// slow shapes are left out.
void intersect(const Aggregate& all, const RayPacket& rays, const BoxSweep& sweep, RayKinds kinds,
               Query query, Packet<Hit>& hits, const std::atomic<bool>& stop);

/// The nearest hits within `reach`.
void find_nearest(const Aggregate& all, const RayPacket& rays, RayKinds kinds, double reach,
                  Packet<Hit>& hits, const std::atomic<bool>& stop);

/// As `world_surface`, for hits on one solid. `smooth_normals` is set only if the result is true. Only a
/// single hit may be on a solid that moves.
bool world_surfaces(const Packet<Hit>& hits, const Packet<Vec3>& points, int count, double time,
                    Packet<Vec3>& normals, Packet<Vec3>& smooth_normals);

SDL_KERNEL inline bool world_surfaces(const Packet<Hit, 1>& hits, const Packet<Vec3, 1>& points, int,
                                      double time, Packet<Vec3, 1>& normals,
                                      Packet<Vec3, 1>& smooth_normals) {
  const Surface surface = world_surface(hits[0], points[0], time);
  normals.set(0, surface.normal);
  smooth_normals.set(0, surface.smooth_normal);
  return true;
}

}  // namespace sdl
