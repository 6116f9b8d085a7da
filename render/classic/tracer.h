#pragma once

#include "render/classic/context.h"
#include "render/classic/rays.h"

namespace sdl::classic {

/// The colours seen along some rays, by POV-Ray's rules. It sets their weights, shares and targets, and is
/// not to be called from within shading. `distances`, if given, gets those of the first hits.
template <int N>
SDL_LARGE_KERNEL void trace(ClassicContext& context, Rays<N>& rays, Packet<Pixel, N>& seen,
                            Packet<double, N>* distances = nullptr);

}  // namespace sdl::classic
