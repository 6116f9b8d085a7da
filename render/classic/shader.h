#pragma once

#include "render/classic/hits.h"

namespace sdl::classic {

/// A surface may part light into a thousand bands, which must not all wait at once.
inline constexpr int bands_at_once = 16;

/// Adds the light that the layers show of their own: ambient light, emission, lights, photons and radiosity.
template <int N>
SDL_KERNEL void add_local_light(Hits<N>& hits, std::span<const LitLayer<N>> layers);

/// These add rays that leave the hits to the work list. `beyond` are the volumes behind the surface.
template <int N>
SDL_KERNEL void spawn_transmissions(const Hits<N>& hits, Layers<N>& layers, const Volumes& beyond,
                                    const Boundary& boundary);
template <int N>
SDL_KERNEL void spawn_reflections(const Hits<N>& hits, const Layers<N>& layers);

/// False, with nothing done, if the hits have more layers than a packet holds. If some bands of a dispersion
/// are left for later, it first calls `come_back`.
template <int N, class ComeBack>
SDL_KERNEL bool shade(Hits<N>& hits, Layers<N>& layers, ComeBack come_back) {
  const ClassicContext& context = hits.context;
  const RayState& state = hits.state;
  bool comes_back = false;
  const auto flush = [&]() {
    if (state.next_band == 0) add_local_light<N>(hits, layers.lit.all());
    const bool may_go_on =
        state.level < context.scene.settings.max_trace_level && context.setup.features.secondary_rays;
    if (may_go_on && layers.transmissions.count > 0) {
      Volumes beyond = *state.volumes;
      beyond.toggle(hits.surfaces.look.volume);
      context.setup.limits.check(beyond);
      const Boundary boundary(*state.volumes, beyond);
      if (boundary.disperses() && !state.wavelength.dispersed &&
          boundary.bands > state.next_band + bands_at_once && !comes_back) {
        come_back();
        comes_back = true;
      }
      spawn_transmissions(hits, layers, beyond, boundary);
    }
    if (may_go_on && layers.reflections.count > 0 && state.next_band == 0) spawn_reflections(hits, layers);
    layers.clear();
  };
  bool fits = true;
  hits.surfaces.for_each_stack([&](std::span<const Layer> stack, const PointPacket<N>& at,
                                   const TextureSpace* space, const Packet<float, N>& weights) {
    // What the layers give adds up, so a single ray makes room by shading those that it has.
    if (N == 1 && layers.lit.count > 0 && layers.lit.count + stack.size() > Layers<N>::capacity) flush();
    fits = fits && (layers.add_stack(stack, at, space, weights) || N == 1);
  });
  context.setup.limits.note_if(hits.surfaces.blends_too_many, LimitLog::Limit::BlendedTextures);
  if (fits && layers.lit.count > 0) flush();
  return fits;
}

}  // namespace sdl::classic
