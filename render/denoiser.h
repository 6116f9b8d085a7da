#pragma once

#include "render/film/film.h"
#include "render/settings.h"

namespace sdl {

struct Scene;

/// Intel Open Image Denoise, which is loaded only when it is asked for.
class Denoiser {
 public:
  /// Throws `InputError`, which says how to get the library, if it is not there.
  Denoiser();

  /// Renders the guides and cleans the film's colours, and the shadows in its alpha, on all threads. Throws
  /// `InputError`.
  void clean(const Scene& scene, const RenderSettings& settings, Film& film) const;

 private:
  void* library_;
};

}  // namespace sdl
