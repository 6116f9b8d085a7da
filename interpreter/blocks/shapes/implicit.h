#pragma once

#include "interpreter/blocks/shapes/readers.h"

// For the readers of shapes that are given by a formula.
namespace sdl {

/// For the isosurfaces of a scene that is finished.
void warn_of_holes(Reader& in);

}  // namespace sdl
