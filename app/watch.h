#pragma once

#include "app/console.h"

namespace sdl {

/// `--watch`: serves the live preview until Ctrl-C ends the program. Throws `InputError`.
[[noreturn]] void watch(const Options& options, Console& console);

}  // namespace sdl
