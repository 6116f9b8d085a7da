#pragma once

#include "render/classic/context.h"
#include "render/shading/atmosphere.h"
#include "render/shading/media_list.h"

namespace sdl::classic {

/// Integrates media as POV-Ray does, its biases included: scenes were tuned to them.
SDL_LARGE_KERNEL Veil media_veil(ClassicContext& context, const MediaList& media, const Ray& ray,
                                 double distance, const Departure& from);

}  // namespace sdl::classic
