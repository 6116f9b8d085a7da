#pragma once

#include "render/path/path_state.h"

namespace sdl::path {

/// Follows one path from the camera, with the numbers of `context.sampler`. `band` is its colour if it meets
/// `dispersion`.
SDL_KERNEL Pixel trace(PathContext& context, const Ray& ray, int band);

/// Takes a path on from its hit, in a scene without media or fog. True if it has come to another, on a solid
/// that `is_matt`, and false if it has ended.
bool follow_to_matt_solid(PathContext& context, ArrivedPath& path, const Volumes& volumes);

}  // namespace sdl::path
