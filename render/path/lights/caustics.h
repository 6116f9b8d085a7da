#pragma once

#include "render/path/lights/direct_light.h"

namespace sdl::path {

/// Whether photons bring a vertex the light of each `light_source` that their targets turn aside. No path can
/// find that light, since none can hit such a source.
SDL_KERNEL bool collects_photons(const World& world, const Vertex& vertex);

/// What the vertex sends back of it.
SDL_LARGE_KERNEL Rgb from_photons(const World& world, const Vertex& vertex);

}  // namespace sdl::path
