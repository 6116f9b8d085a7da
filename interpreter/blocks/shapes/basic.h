#pragma once

#include "interpreter/blocks/object.h"

namespace sdl {

Object read_box(Reader& in);
Object read_cone(Reader& in);
Object read_cylinder(Reader& in);
Object read_disc(Reader& in);
Object read_plane(Reader& in);
Object read_quadric(Reader& in);
Object read_smooth_triangle(Reader& in);
Object read_sphere(Reader& in);
Object read_torus(Reader& in);
Object read_triangle(Reader& in);

}  // namespace sdl
