#pragma once

#include <set>
#include <string>

#include "scene/view.h"

namespace sdl::path {

/// What a scene uses, as far as the path tracer cares.
struct Survey {
  bool has_media = false;
  std::set<std::string> warnings;  ///< One for each feature that it does not render.
};

Survey survey(const SceneView& scene);

}  // namespace sdl::path
