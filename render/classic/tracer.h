#pragma once

#include "render/classic/context.h"
#include "render/film.h"

namespace sdl::classic {

/// The colour seen along a ray, by POV-Ray's rules. `distance`, if given, gets that of the first hit.
SDL_KERNEL Pixel trace(Context& context, const Ray& ray, const Lineage& lineage, double* distance = nullptr);

/// The same, for a ray whose first hit, or lack of one, is known.
SDL_KERNEL Pixel shade(Context& context, const Ray& ray, const Hit& hit, const Lineage& lineage);

}  // namespace sdl::classic
