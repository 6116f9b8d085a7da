#pragma once

#include "render/photons/beam.h"
#include "render/photons/harvest.h"

namespace sdl {

/// Shoots a beam's photons from `first` up to `last`, and adds those that land to `harvest`.
void fly_photons(const RenderSetup& setup, const PhotonBeam& beam, std::int64_t first, std::int64_t last,
                 Harvest& harvest);

}  // namespace sdl
