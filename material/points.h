#pragma once

#include "core/packet.h"
#include "material/texture.h"

// Where patterns, pigments and normals are evaluated: at the N lanes of a packet, or with N = 1 at one point.
namespace sdl {

/// A `SurfaceInfo` for each lane.
template <int N>
struct SurfacePacket {
  LaneCount<N> count;
  const Packet<Vec3, N>* points;
  const Packet<Vec3, N>* normals;
  const Packet<Vec3, N>* ray_directions;
  const Packet<Vec2, N>* uv = nullptr;
  const SurfaceInfo* only = nullptr;  ///< In place of those, for a lone point.

  SDL_KERNEL SurfaceInfo operator[](int lane) const {
    if (N == 1 && only != nullptr) return *only;
    return {(*points)[lane], (*normals)[lane], (*ray_directions)[lane],
            uv != nullptr ? (*uv)[lane] : Vec2(0)};
  }
};

/// Points in a texture's space, for some lanes of a `SurfacePacket`. Results are in the order of the points.
template <int N>
struct PointPacket {
  const Packet<Vec3, N>& points;
  const Lanes<N>& lanes;
  const SurfacePacket<N>& surfaces;

  SDL_KERNEL LaneCount<N> count() const { return lanes.count(); }
  SDL_KERNEL SurfaceInfo surface(int index) const { return surfaces[lanes[index]]; }
  /// The same lanes, in another space.
  SDL_KERNEL PointPacket moved_to(const Packet<Vec3, N>& others) const { return {others, lanes, surfaces}; }

  /// Calls `use` with those of the points that are chosen, of which there must be one.
  template <class Use>
  SDL_KERNEL void with_only(const Lanes<N>& chosen, Use use) const {
    if (N == 1 || chosen.size() == lanes.size()) return use(*this);
    Packet<Vec3, N> some_points;
    Lanes<N> some_lanes;
    chosen.gather(points, some_points);
    for (const int index : chosen) some_lanes.add(lanes[index]);
    use(PointPacket{some_points, some_lanes, surfaces});
  }
};

/// Calls `use` with a packet of one point.
template <class Use>
SDL_KERNEL [[gnu::always_inline]] inline void at_one_point(const Vec3& point, const SurfaceInfo& surface,
                                                           Use use) {
  use(PointPacket<1>{packet_of(point), Lanes<1>::only(0), {.only = &surface}});
}

/// Packets take much stack, so patterns that nest deeper go a point at a time.
inline constexpr int deepest_packet_pattern = 12;

template <int N>
SDL_KERNEL bool goes_point_by_point(const PointPacket<N>& at, const MaterialTraits& traits) {
  return at.count() < fewest_lanes || traits.depth > deepest_packet_pattern;
}

template <int N>
SDL_LARGE_KERNEL void find_colors(const Pigment& pigment, const PointPacket<N>& at, Packet<Color, N>& colors);

/// The unit world normals after bumps; those of `at.surfaces` are the ones before.
template <int N>
SDL_LARGE_KERNEL void perturb(const Normal& normal, const PointPacket<N>& at, const TextureSpace* space,
                              Packet<Vec3, N>& normals);

}  // namespace sdl
