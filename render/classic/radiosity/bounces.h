#pragma once

#include "render/classic/hits.h"

namespace sdl::classic {

/// Radiosity at some hits. What the cache knows goes to `colors`, and rays for the rest to the work list.
template <int N>
SDL_KERNEL void add_bounced_light(Hits<N>& hits, std::span<const LitLayer<N>> layers, Packet<Rgb, N>& colors);

}  // namespace sdl::classic
