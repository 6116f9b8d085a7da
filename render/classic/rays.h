#pragma once

#include "geometry/casting/ray_packet.h"
#include "render/film/film.h"
#include "render/shading/scattering.h"

namespace sdl::classic {

/// What rays with one history have in common: those from the camera, or from one kind of surface by one way.
struct RayState {
  /// For `counted_as`, of rays that are among the counts already.
  static constexpr Activity::Ray counted = Activity::ray_count;

  const Volumes* volumes;
  const Solid* from = nullptr;  ///< The one whose surface they all leave, if there is one.
  double reach = infinity;
  Wavelength wavelength;
  std::int16_t level = 1;    ///< Counts reflections and real refractions.
  std::int16_t bounces = 0;  ///< Counts diffuse bounces.
  /// Above 0, their hits have been shaded, and only the bands of a dispersion from this one on remain.
  std::int16_t next_band = 0;
  RayKinds kinds = ray_kind::image;
  Activity::Ray counted_as = Activity::Camera;
  bool leave_convex_solids = false;
  bool joined = false;  ///< Whether their targets are joins.

  SDL_KERNEL void count(int rays) const {
    if (counted_as != counted) count_rays(counted_as, rays);
  }

  SDL_KERNEL bool come_straight_from_camera() const { return kinds == ray_kind::image && level == 1; }
};

/// Rays as tasks: each holds all that is needed to trace it, in any order, and to add up what it finds.
template <int N>
struct Rays {
  LaneCount<N> count;
  RayState state;
  Packet<Vec3, N> origins;
  Packet<Vec3, N> directions;
  Packet<double, N> times;
  Packet<double, N> clearances;
  Packet<const Solid*, N> left_behind;  ///< Set if they `leave_convex_solids`.
  Packet<float, N> weights;             ///< What `adc_bailout` judges.
  Packet<Pixel, N> shares;              ///< Of what they find, toward their targets.
  Packet<int, N> targets;               ///< Sums in the work list.
  Packet<std::uint64_t, N> keys;        ///< Of their random numbers.

  SDL_KERNEL Ray operator[](int lane) const { return {origins[lane], directions[lane], times[lane]}; }

  /// Sets the lanes from some of other rays that have the same state.
  template <int M>
  SDL_KERNEL void gather(const Rays<M>& all, const Lanes<N>& lanes) {
    lanes.gather(all.origins, origins);
    lanes.gather(all.directions, directions);
    lanes.gather(all.times, times);
    lanes.gather(all.clearances, clearances);
    if (all.state.leave_convex_solids) lanes.gather(all.left_behind, left_behind);
    lanes.gather(all.weights, weights);
    lanes.gather(all.shares, shares);
    lanes.gather(all.targets, targets);
    lanes.gather(all.keys, keys);
  }
};

/// What a ray's key is told, to give those of the things that follow from it. Each kind may add a number.
namespace key_for {
inline constexpr std::uint64_t air = 0;
inline constexpr std::uint64_t photon = 1 << 16;
inline constexpr std::uint64_t mirror = 2 << 16;
inline constexpr std::uint64_t transmission = 3 << 16;
inline constexpr std::uint64_t bounce = 4 << 16;
inline constexpr std::uint64_t catcher = 5 << 16;
}  // namespace key_for

}  // namespace sdl::classic
