#pragma once

#include "core/spline.h"
#include "interpreter/reader.h"

namespace sdl {

/// The braces after the word `spline`. The knots live in the arena.
Spline read_spline(Reader& in);

}  // namespace sdl
