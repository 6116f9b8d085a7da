#pragma once

#include "render/classic/context.h"
#include "render/classic/rays.h"
#include "render/shading/media_list.h"

namespace sdl::classic {

/// What rays gather and lose in the air.
template <int N>
struct AirCrossing {
  Packet<double, N> distances;
  Packet<std::uint64_t, N> randoms;
  Packet<Pixel, N> shares;  ///< Of what lies behind.
  Packet<Rgb, N> glows;

  SDL_KERNEL void pass(int lane, const Rgb& transmission, const Rgb& glow) {
    glows.set(lane, glows[lane] + shares.colors[lane] * glow);
    shares.set(lane, shares[lane] * Pixel{transmission, grey(transmission)});
  }
};

/// Integrates media along some lanes as POV-Ray does, its biases included: scenes were tuned to them.
template <int N>
SDL_LARGE_KERNEL void cross_media(ClassicContext& context, const MediaList& media, const Rays<N>& rays,
                                  const Lanes<N>& lanes, AirCrossing<N>& crossing);

}  // namespace sdl::classic
