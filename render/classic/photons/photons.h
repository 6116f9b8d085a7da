#pragma once

#include "render/classic/context.h"
#include "render/classic/photons/photon_map.h"

namespace sdl::classic {

/// Shoots photons from every light at every target. Null if there is nothing to shoot at.
const PhotonMaps* shoot_photons(Arena& arena, const RenderSetup& setup);

}  // namespace sdl::classic
