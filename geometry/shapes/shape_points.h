#pragma once

#include "core/packet.h"
#include "geometry/hit.h"

namespace sdl {

/// Hits on one shape, in its own space.
template <int N>
struct ShapePoints {
  LaneCount<N> count;
  const Packet<Vec3, N>& points;
  const Packet<std::uint32_t, N>& parts;
  const Packet<Vec2, N>& locals;
};

template <int N>
struct Packet<Surface, N> {
  Packet<Vec3, N> normals;
  Packet<Vec3, N> smooth_normals;

  SDL_KERNEL Surface operator[](int lane) const { return {normals[lane], smooth_normals[lane]}; }
  SDL_KERNEL void set(int lane, const Surface& surface) {
    normals.set(lane, surface.normal), smooth_normals.set(lane, surface.smooth_normal);
  }
};

/// A shape whose normals are costly may find those of many hits at once.
template <class S>
concept FindsSurfaces = requires(const S shape, ShapePoints<packet_size> at, Packet<Surface> surfaces) {
  shape.find_surfaces(at, surfaces);
};

/// Its `surface_at`, if it does so at any width.
template <class S>
SDL_KERNEL Surface surface_of_one(const S& shape, const Vec3& point, const Hit& hit) {
  Packet<Surface, 1> surface;
  shape.find_surfaces(ShapePoints<1>{1, packet_of(point), packet_of(hit.part), packet_of(hit.local)},
                      surface);
  return surface[0];
}

}  // namespace sdl
