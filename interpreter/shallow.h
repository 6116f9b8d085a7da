#pragma once

#include "interpreter/interpret.h"

namespace sdl {

/// As `interpret`, but on the caller's stack, so only for a text that is known not to nest deeply. For one
/// line, the usual thread takes longer to start than the reading does.
std::shared_ptr<const Scene> interpret_shallow(const SceneRequest& request);

}  // namespace sdl
