#pragma once

#include "geometry/casting/ray_packet.h"
#include "geometry/shapes/ray_spans.h"
#include "render/shading/context.h"

namespace sdl {

/// What clear surfaces, and the air between them, leave of a light.
struct ClearShadows {
  const ShadingContext& context;
  const Light& light;
  bool collects_photons;  ///< These two are the receivers'.
  bool rough;

  /// Shadow rays on their way, which end at the light.
  template <int N>
  struct Rays : RaySpans<N> {
    Packet<double, N> times;
    Packet<std::uint64_t, N> keys;  ///< Of their random numbers.
  };

  /// `hit` is the first thing in the way, if any.
  SDL_LARGE_KERNEL Rgb follow(const Ray& whole, double distance, const Hit& hit, const Volumes& first_volumes,
                              std::uint64_t key) const;
  /// The same for some lanes of a packet within `sweep`. It multiplies `through`.
  void follow(const Rays<packet_size>& rays, const Packet<Hit>& hits, const LaneList& lanes,
              const Volumes& volumes, const BoxSweep& sweep, Packet<Rgb>& through, int depth = 0) const;

 private:
  void pass_together(const Rays<packet_size>& all, const Packet<Hit>& all_hits, const LaneList& lanes,
                     const Volumes& volumes, const BoxSweep& sweep, Packet<Rgb>& through, int depth) const;
  /// Of stretches that end on one solid, or at the light.
  template <int N>
  SDL_LARGE_KERNEL void find_shares(const Rays<N>& stretches, const Packet<Hit, N>& ends,
                                    const Volumes& volumes, Packet<Rgb, N>& shares) const;
};

}  // namespace sdl
