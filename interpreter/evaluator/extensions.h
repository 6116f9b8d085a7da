#pragma once

#include <string>
#include <vector>

#include "interpreter/diagnostics/location.h"

namespace sdl {

class Evaluator;

/// The name to look for, where a scene may have left out one of these extensions. As in POV-Ray, they count
/// in small letters or capitals, and a file that has one comes before a file that has the bare name.
std::string with_extension(Evaluator& ev, const std::string& name, Location at,
                           const std::vector<std::string>& extensions);

}  // namespace sdl
