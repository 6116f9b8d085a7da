#pragma once

#include "interpreter/reader.h"

namespace sdl {

/// The braces after `global_settings`, read into the scene's settings.
void read_global_settings(Reader& in);

}  // namespace sdl
