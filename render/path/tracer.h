#pragma once

#include "render/film/film.h"
#include "render/path/world.h"

namespace sdl::path {

/// Follows one path from the camera, with the numbers of `context.sampler`. `band` is its colour if it meets
/// `dispersion`. `first` is what the ray hits, if that is known.
SDL_KERNEL Pixel trace(PathContext& context, const Ray& ray, int band, const Hit* first = nullptr);

}  // namespace sdl::path
