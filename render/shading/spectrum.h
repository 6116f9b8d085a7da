#pragma once

#include "core/color.h"

namespace sdl {

/// One of equal slices of 380 to 730 nm.
struct Band {
  float position;  ///< From ½ at violet to -½ at red.
  Rgb hue;         ///< The mean over all bands is white.
};

SDL_LARGE_KERNEL Band spectral_band(int index, int count);

}  // namespace sdl
