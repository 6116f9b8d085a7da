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
  const Solid* from = nullptr;  ///< The one whose surface they all leave, if there is one.
  const Packet<const Solid*>* left_behind = nullptr;  ///< A solid that each cannot meet again, or null.
  bool are_scattered = false;  ///< Known to lie too far apart for one sweep to be of use.

  /// Holds the rays. Its time is their distance.
  BoxSweep sweep() const;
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

/// A ray that leaves a convex solid cannot meet it again. `outward` is 0 for any other solid.
SDL_KERNEL inline const Solid* left_behind(const Solid* from, const Vec3& outward, const Vec3& direction) {
  return dot(outward, direction) > 0 ? from : nullptr;
}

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
