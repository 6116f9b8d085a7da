#pragma once

#include "app/console.h"

namespace sdl {

/// `--format`. Returns the exit status.
int format_files(const Options& options, Console& console);

}  // namespace sdl
