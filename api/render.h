#pragma once

#include "api/include/sdlrender/sdlrender.h"
#include "render/renderer.h"

namespace sdlrender {

/// `size` holds only the picture's size. Gives nothing if the render is cancelled.
std::optional<Picture> render_scene(const sdl::Scene& scene, const sdl::RenderSettings& size,
                                    const RenderOptions& options);

}  // namespace sdlrender
