#pragma once

#include "geometry/shapes/ray_spans.h"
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

/// Multiplies `through` by what media leave of shadow rays, from their origins to their ends, sampled as
/// POV-Ray does. `rough` ones take few samples.
template <int N>
SDL_LARGE_KERNEL void dim_by_media(const ShadingContext& context, const MediaList& media,
                                   const RaySpans<N>& rays, const Packet<std::uint64_t, N>& keys, bool rough,
                                   Packet<Rgb, N>& through);

}  // namespace sdl
