#pragma once

#include "interpreter/blocks/object.h"

// The readers of shapes that are made of curves or of smooth fields.
namespace sdl {

Object read_blob(Reader& in);
Object read_lathe(Reader& in);
Object read_ovus(Reader& in);
Object read_prism(Reader& in);
Object read_sor(Reader& in);
Object read_sphere_sweep(Reader& in);
Object read_text(Reader& in);

/// Each passes a comma first, and refuses numbers so large that their powers would overflow.
double read_size(Reader& in);
Vec3 read_place(Reader& in);

}  // namespace sdl
