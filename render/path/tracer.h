#pragma once

#include "render/film/film.h"
#include "render/path/world.h"

namespace sdl::path {

/// Follows one path from the camera, with the numbers of `context.sampler`. `band` is its colour if it meets
/// `dispersion`.
SDL_KERNEL Pixel trace(PathContext& context, const Ray& ray, int band);

}  // namespace sdl::path
