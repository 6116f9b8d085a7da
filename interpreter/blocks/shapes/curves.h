#pragma once

#include "interpreter/blocks/shapes/readers.h"

// For the readers of shapes that are made of curves or of smooth fields.
namespace sdl {

/// Each passes a comma first, and refuses numbers so large that their powers would overflow.
double read_size(Reader& in);
Vec3 read_place(Reader& in);

}  // namespace sdl
