#pragma once

#include "render/shading/context.h"
#include "render/shading/media_list.h"

namespace sdl {

/// The sampling settings are those of the medium that has the most intervals.
SDL_KERNEL inline const Media& leading_media(const MediaList& media) {
  const Media* leader = media.entries().front().media;
  for (const MediaList::Entry& entry : media.entries()) {
    if (entry.media->intervals > leader->intervals) leader = entry.media;
  }
  return *leader;
}

SDL_KERNEL inline int adaptive_steps(const Media& settings) {
  return std::max(2, settings.min_samples / 2 + 1);
}

/// What media leave of a shadow ray, sampled as POV-Ray does. A `rough` one takes few samples.
SDL_LARGE_KERNEL Rgb media_transmission(ShadingContext& context, const MediaList& media, const Ray& ray,
                                        double distance, bool rough);

}  // namespace sdl
