#pragma once

#include "render/classic/context.h"
#include "render/classic/layers.h"

namespace sdl::classic {

/// The colour that the layers show of their own: ambient light, emission, lights, photons and radiosity.
SDL_KERNEL Rgb local_color(Context& context, const SurfacePoint& surface, std::span<const LitLayer> layers,
                           const Lineage& lineage, const Departure& from);

}  // namespace sdl::classic
