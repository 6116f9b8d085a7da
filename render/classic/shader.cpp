#include "render/classic/shader.h"

namespace sdl::classic {
namespace {

/// Adds the rays that have enough weight. `beyond` serves those that pass the surface.
template <int N>
SDL_KERNEL [[gnu::noinline, gnu::flatten]] void follow(const Hits<N>& hits, const Outgoing<N>& rays,
                                                       const Volumes* beyond) {
  const GlobalSettings& settings = hits.context.scene.settings;
  const LaneCount<N> count = hits.surfaces.count;
  Packet<float, N> weights;
  compute(weights, count, [&, &own = rays.weights](int lane) { return hits.weights[lane] * own[lane]; });
  const float least = hits.state.bounces > 0 ? settings.radiosity->adc_bailout : settings.adc_bailout;
  const auto lanes = Lanes<N>::where(count, [&, &relative = rays.weights, least](int lane) {
    const float own = relative[lane];
    const float all = weights[lane];
    return (own > 0) & (all >= least);
  });
  if (lanes.empty()) return;

  const bool mirrored = rays.way == Way::Mirrored;
  const std::uint64_t key = (mirrored ? key_for::mirror : key_for::transmission) + rays.band + 1;
  const std::optional<float> join = rays.exponent != 1 ? std::optional(rays.exponent) : std::nullopt;
  hits.spawn({lanes, rays.directions, rays.shares, weights, key, join}, [&](RayState& state) {
    state.wavelength = rays.wavelength;
    state.counted_as = mirrored ? Activity::Mirrored : Activity::Transmitted;
    if (rays.way != Way::Straight) ++state.level;
    if (mirrored) {
      state.kinds = (state.kinds & ~ray_kind::image) | ray_kind::reflection;
    } else {
      state.volumes = beyond;
    }
  });
}

}  // namespace

template <int N>
SDL_KERNEL void spawn_transmissions(const Hits<N>& hits, Layers<N>& layers, const Volumes& beyond,
                                    const Boundary& boundary) {
  const Surfaces<N>& surfaces = hits.surfaces;
  const RayState& state = hits.state;
  const Volume* const volume = surfaces.look.volume;
  Packet<Rgb, N> fades;
  fill(fades, surfaces.count, Rgb(1));
  if (volume->interior->fade_distance != 0 && state.volumes->holds(volume)) {
    for (int lane = 0; lane < surfaces.count; ++lane)
      fades.set(lane, interior_fade(*volume->interior, surfaces.hits.t[lane]));
  }
  transmit(surfaces, layers, boundary, state.wavelength, {state.next_band, state.next_band + bands_at_once},
           fades, [&](const Outgoing<N>& rays) { follow(hits, rays, &beyond); });
}

template <int N>
SDL_KERNEL void spawn_reflections(const Hits<N>& hits, const Layers<N>& layers) {
  reflect(hits.surfaces, layers, hits.state.wavelength,
          [&](const Outgoing<N>& rays) { follow(hits, rays, nullptr); });
}

template void spawn_transmissions(const Hits<1>&, Layers<1>&, const Volumes&, const Boundary&);
template void spawn_transmissions(const Hits<packet_size>&, Layers<packet_size>&, const Volumes&,
                                  const Boundary&);
template void spawn_reflections(const Hits<1>&, const Layers<1>&);
template void spawn_reflections(const Hits<packet_size>&, const Layers<packet_size>&);

}  // namespace sdl::classic
