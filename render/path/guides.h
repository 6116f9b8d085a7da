#pragma once

#include "render/film/film.h"
#include "render/settings.h"

namespace sdl {
struct SceneView;
}

namespace sdl::path {

/// Pictures with little noise, which tell a denoiser what is detail.
struct Guides {
  Film albedo;
  Film normal;
};

/// Of the first rough surface that each pixel sees, through any mirrors and glass. Works on all threads.
Guides render_guides(const SceneView& scene, const RenderSettings& settings, const PixelRect& region);

}  // namespace sdl::path
