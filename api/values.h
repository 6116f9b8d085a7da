#pragma once

#include <map>

#include "api/include/sdlrender/data.h"

namespace sdl {

class Evaluator;

/// Declares a program's values in a scene that is about to run. Throws `SceneError`.
void declare_values(Evaluator& ev, const std::map<std::string, sdlrender::data::Value>& values);

}  // namespace sdl
