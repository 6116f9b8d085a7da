#pragma once

#include "preview/editor/edits.h"

// These throw `InputError`, also if a file has changed since it was read.
namespace sdl::preview {

/// Writes new positions over the numbers that they were read from, and returns the files. None is changed
/// until all are ready.
std::vector<std::filesystem::path> save_moves(const std::map<std::string, Document>& documents,
                                              const Moves& moves);

void save_text(const Document& document, std::string text);

}  // namespace sdl::preview
