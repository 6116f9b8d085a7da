#pragma once

#include "geometry/ray_packet.h"
#include "render/classic/context.h"
#include "render/film.h"

namespace sdl::classic {

/// Rays that have one history: from the camera, or from one solid by one way.
struct Rays {
  int count = 0;
  Lineage lineage;  ///< But for what the packets below hold.
  Packet<Vec3> origins;
  Packet<Vec3> directions;
  Packet<double> clearances;
  Packet<Vec3> outward;  ///< Set if they leave a convex solid.
  Packet<float> weights;
  Packet<Random*> randoms;  ///< Of each ray's sample.

  bool leave_convex_solid() const { return lineage.from.solid != nullptr && lineage.from.solid->convex; }

  RayPacket packet() const {
    return {count,
            origins,
            directions,
            clearances,
            lineage.from.solid,
            leave_convex_solid() ? &outward : nullptr};
  }

  Ray operator[](int lane) const { return {origins[lane], directions[lane]}; }

  Lineage lineage_of(int lane) const {
    Lineage own = lineage;
    own.weight = weights[lane];
    own.from.clearance = clearances[lane];
    if (leave_convex_solid()) own.from.outward = outward[lane];
    return own;
  }
};

/// Runs code for single rays with a lane's own random numbers.
template <class Work>
auto with_random(Context& context, Random* random, Work work) {
  context.random = *random;
  const auto result = work();
  *random = context.random;
  return result;
}

}  // namespace sdl::classic
