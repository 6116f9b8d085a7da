#pragma once

#include "app/console.h"
#include "app/options/options.h"

namespace sdl {

/// Renders and writes every frame that the options ask for. Throws `InputError` or `SceneError`.
void run_job(const Options& options, Console& console);

}  // namespace sdl
