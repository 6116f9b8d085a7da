#pragma once

#include "render/shading/context.h"

namespace sdl::classic {

/// The direct light that reaches a point of a translucent solid: the mean over the surface around it, on both
/// sides of a thin part, weighted by how far light diffuses. It takes the place of the light at the point.
SDL_KERNEL Rgb light_through_body(ShadingContext& context, const Appearance& look, const Ray& inward,
                                  const Rgb& translucency_mm, const Departure& from, float weight);

}  // namespace sdl::classic
