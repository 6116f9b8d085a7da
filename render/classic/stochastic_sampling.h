#pragma once

#include "render/classic/antialiasing.h"

namespace sdl::classic {

/// Antialiasing method 3: a pixel takes random samples for as long as those in it and its four neighbours
/// spread too widely for its mean to be trusted.
void sample_stochastically(SampleSource& source, const Antialiasing& settings, const GlobalSettings& scene,
                           const PixelRect& tile, Film& film);

}  // namespace sdl::classic
