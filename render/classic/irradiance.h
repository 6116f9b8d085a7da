#pragma once

#include "render/classic/context.h"

namespace sdl::classic {

/// A point of a surface that needs indirect light.
struct Site {
  Vec3 point;
  Vec3 normal;
  Vec3 face_normal;
  double time;
  Departure from;
};

SDL_KERNEL inline Rgb irradiance(Context&, const Site&, const Vec3&, int) { return Rgb(0); }

}  // namespace sdl::classic
