#pragma once

#include <span>
#include <string>

#include "app/options/options.h"

namespace sdl {

/// Fills `options` from the arguments, the program's name first, and checks them as a whole. Returns false if
/// it has printed help or the version instead. Throws `InputError` or `SceneError`.
bool read_command_line(std::span<const std::string> arguments, Options& options);

}  // namespace sdl
