#pragma once

#include "render/classic/context.h"

namespace sdl::classic {

/// At a hit on a `shadow_catcher`, the share of the lights that other objects let reach it. With radiosity,
/// the sky is a light too.
SDL_KERNEL Rgb unshadowed_share(ClassicContext& context, const Ray& ray, const Hit& hit,
                                const Volumes& volumes);

}  // namespace sdl::classic
