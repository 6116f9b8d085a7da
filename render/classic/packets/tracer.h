#pragma once

#include "render/classic/packets/rays.h"

// The classic tracer again, for packets of neighbouring rays. Those that hit the same solid are shaded
// together. What packets do not cover goes to the tracer of single rays, which is also their oracle.
namespace sdl::classic {

/// Nothing in the scene may move.
void trace(Context& context, const Rays& rays, Packet<Pixel>& pixels);

}  // namespace sdl::classic
