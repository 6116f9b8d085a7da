#pragma once

#include "render/classic/packets/rays.h"

namespace sdl::classic {

/// `SurfacePoint`, for the rays that hit one solid.
struct Surfaces {
  /// `lanes` are among those of the other packets.
  Surfaces(const Rays& rays, const Packet<Hit>& all_hits, const Packet<Vec3>& all_points,
           const LaneList& lanes);

  const Packet<Vec3>& normals() const { return is_smoothed_ ? smooth_normals_ : face_normals; }

  /// Those that leave the surface, for all the lanes.
  RayPacket rays_along(const Packet<Vec3>& ways, const Packet<double>& starts) const {
    return {count, points, ways, starts, &solid, solid.convex ? &outward : nullptr};
  }

  const int count;
  const Solid& solid;
  const Appearance& look;
  const Lineage& lineage;
  Packet<Hit> hits;
  Packet<Vec3> points;
  Packet<Vec3> directions;
  Packet<Vec3> face_normals;
  Packet<Vec3> outward;  ///< Set if the solid is convex.
  Packet<double> clearances;
  Packet<Vec2> uv;  ///< Set if the look needs it.
  Packet<float> weights;
  Packet<Random*> randoms;

 private:
  Packet<Vec3> smooth_normals_;
  bool is_smoothed_;
};

}  // namespace sdl::classic
