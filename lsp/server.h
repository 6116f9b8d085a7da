#pragma once

#include "interpreter/interpret.h"

namespace sdl::lsp {

/// Speaks the Language Server Protocol on standard input and output, and returns the exit status. Each
/// document is read with the search path, declarations and time limit of `settings`.
int serve(const SceneRequest& settings);

}  // namespace sdl::lsp
