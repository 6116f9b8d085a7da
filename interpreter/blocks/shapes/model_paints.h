#pragma once

#include "interpreter/blocks/shapes/loaded_model.h"
#include "interpreter/reader.h"

namespace sdl {

/// The painting of each of a model's parts, in this scene; null for a part that the file gives no look.
/// Images that are missing are added to `warnings`. Throws `InputError` for one that is broken.
std::vector<const Painting*> paint_model(Reader& in, LoadedModel& model, Location at,
                                         std::set<std::string>& warnings);

}  // namespace sdl
