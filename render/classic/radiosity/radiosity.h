#pragma once

#include "render/classic/radiosity/irradiance.h"
#include "render/preparation.h"
#include "render/settings.h"

namespace sdl::classic {

/// Surveys the whole picture from coarse to fine, and gathers light wherever the records so far are too few.
/// Each round reads only the rounds before it, so threads cannot change the result.
const IrradianceCache* gather_radiosity(Arena& arena, const RenderSetup& setup, Plan plan,
                                        Preparation& preparation);

}  // namespace sdl::classic
