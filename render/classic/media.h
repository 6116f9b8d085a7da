#pragma once

#include "render/atmosphere.h"
#include "render/classic/context.h"
#include "render/media_list.h"

namespace sdl::classic {

/// Integrates media as POV-Ray does, its biases included: scenes were tuned to them.
SDL_KERNEL Veil media_veil(Context& context, const MediaList& media, const Ray& ray, double distance,
                           const Lineage& lineage);

/// For a shadow ray. A `rough` one takes few samples.
SDL_KERNEL Rgb media_transmission(Context& context, const MediaList& media, const Ray& ray, double distance,
                                  bool rough);

/// The mean phase function, for the cosine between the ray and the way to the light. Isotropic is 1.
SDL_KERNEL float mean_phase(const MediaList& media, double cosine);

}  // namespace sdl::classic
