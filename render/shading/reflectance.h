#pragma once

#include "render/shading/layers.h"

namespace sdl {

/// How some lit layers answer a `light_source`: diffuse light, highlights and iridescence.
template <int N>
struct Reflectance {
  const SceneView& scene;
  std::span<const LitLayer<N>> layers;
  const Packet<Vec3, N>& views;  ///< The directions of the rays that see them.
  LaneCount<N> count;
  bool double_illuminate;
  bool has_subsurface;  ///< If so, the diffuse light of such layers comes through the body instead.
  /// For `principled` highlights. On a smoother surface, that of a point would fall between the pixels.
  float least_alpha = 0.01F;

  /// What they send back along the rays, of white light from the directions `toward`. Only `crand` draws
  /// random numbers, in the lanes that the light `reaches`.
  SDL_LARGE_KERNEL void find(const Packet<Vec3, N>& toward, const Packet<float, N>& reaches, bool shines,
                             Packet<std::uint64_t, N>& randoms, Packet<Rgb, N>& reflected) const;
};

}  // namespace sdl
