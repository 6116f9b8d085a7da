#pragma once

#include "render/classic/context.h"
#include "render/film.h"

namespace sdl::classic {

/// The colour seen along a ray, by POV-Ray's rules. `distance`, if given, gets that of the first hit.
SDL_KERNEL Pixel trace(Context& context, const Ray& ray, const Lineage& lineage, double* distance = nullptr);

/// The same, for a ray whose first hit, or lack of one, is known.
SDL_KERNEL Pixel shade(Context& context, const Ray& ray, const Hit& hit, const Lineage& lineage);

SDL_KERNEL inline bool has_more_than_fog(const SceneView& scene, const Volumes& volumes) {
  bool any = !scene.atmosphere.rainbows.empty() || !scene.atmosphere.media.empty();
  for (const Volume* volume : volumes.all()) any = any || !volume->interior->media.empty();
  return any;
}

/// Whether there may be fog, a rainbow or media for a ray in these volumes.
SDL_KERNEL inline bool has_air(const SceneView& scene, const Volumes& volumes) {
  return (!scene.atmosphere.fogs.empty() || has_more_than_fog(scene, volumes)) && volumes.all_hollow();
}

/// What these make of the pixel behind them. `share`, if given, is dimmed like it, but gains no glow.
SDL_KERNEL Pixel through_air(Context& context, const Ray& ray, const Hit& hit, const Lineage& lineage,
                             Pixel pixel, Pixel* share = nullptr);

SDL_KERNEL inline bool shows_alpha(const Context& context, const Lineage& lineage) {
  return context.shared.alpha && lineage.kinds == ray_kind::image;
}

/// Whether further rays may leave this one's hit.
SDL_KERNEL inline bool may_go_on(const Context& context, const Lineage& lineage) {
  return lineage.level < context.scene.settings.max_trace_level && context.shared.features.secondary_rays &&
         !context.stopped();
}

}  // namespace sdl::classic
