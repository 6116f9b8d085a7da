#pragma once

#include <set>
#include <string>

#include "interpreter/interpret.h"

namespace sdl {

/// Reads a scene, and gives what its block readers were given, as texts for `SceneGrammar`: each distinct
/// statement, declared value and `#default`. Throws `SceneError`.
std::set<std::string> expand(SceneRequest request);

}  // namespace sdl
