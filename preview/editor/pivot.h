#pragma once

#include "preview/editor/stage.h"
#include "preview/editor/viewpoint.h"

namespace sdl::preview {

/// The scene's own camera. It turns about its `look_at` if that is among the things in view, or else about
/// their middle.
Viewpoint first_viewpoint(const Stage& stage);

}  // namespace sdl::preview
