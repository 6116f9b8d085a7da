#pragma once

#include "preview/editor/edits.h"

namespace sdl::preview {

/// Writes new positions over the numbers that they were read from, and returns the files. Each file is
/// replaced whole, and none until all are ready. Throws `InputError`, also if one has changed since it was
/// read.
std::vector<std::filesystem::path> save_positions(const Reading& reading, const Positions& positions);

}  // namespace sdl::preview
