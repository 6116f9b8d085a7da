#pragma once

#include "render/classic/context.h"
#include "render/classic/layers.h"

namespace sdl::classic {

/// The colour that the layers show of their own: ambient light, emission, lights, photons and radiosity.
SDL_KERNEL Rgb local_color(Context& context, const SurfacePoint& surface, std::span<const LitLayer> layers,
                           const Lineage& lineage, const Departure& from);

/// What the layers themselves send back along the ray, of a white light in the direction `toward`.
SDL_KERNEL Rgb response(Context& context, const SurfacePoint& surface, std::span<const LitLayer> layers,
                        const Vec3& toward, bool shines);

}  // namespace sdl::classic
