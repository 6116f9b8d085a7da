#pragma once

#include "interpreter/reader.h"
#include "scene/atmosphere.h"

// Each reads the braces after its keyword.
namespace sdl {

Background read_background(Reader& in);
Fog read_fog(Reader& in);
Rainbow read_rainbow(Reader& in);
SkySphere read_sky_sphere(Reader& in);

}  // namespace sdl
