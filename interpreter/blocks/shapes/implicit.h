#pragma once

#include "interpreter/blocks/object.h"

// The readers of shapes that are given by a formula.
namespace sdl {

Object read_isosurface(Reader& in);
Object read_parametric(Reader& in);
Object read_poly(Reader& in);
Object read_cubic(Reader& in);
Object read_quartic(Reader& in);
Object read_polynomial(Reader& in);
Object read_tanglecube(Reader& in);
Object read_superellipsoid(Reader& in);
Object read_julia_fractal(Reader& in);
Object read_mandelbulb(Reader& in);

/// For the isosurfaces of a scene that is finished.
void warn_of_holes(Reader& in);

}  // namespace sdl
