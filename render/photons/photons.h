#pragma once

#include "render/photons/photon_map.h"
#include "render/preparation.h"
#include "render/shading/context.h"

namespace sdl {

/// Loads the photons, or shoots them from every light at every target. Null if there is nothing to shoot at.
const PhotonMaps* prepare_photons(Arena& arena, const RenderSetup& setup, Preparation& preparation);

}  // namespace sdl
