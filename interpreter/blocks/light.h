#pragma once

#include "interpreter/blocks/object.h"

namespace sdl {

/// The braces after `light_source`.
Object read_light(Reader& in);

}  // namespace sdl
