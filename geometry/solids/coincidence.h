#pragma once

#include <span>

#include "geometry/solids/solid.h"

namespace sdl {

/// Sets `is_apart` on those spheres and tori, among all the shapes of one CSG, that can share no surface with
/// another. Their hits are then judged without a normal, which saves a tenth of the time for merged glass.
void mark_shapes_apart(std::span<Solid* const> shapes);

}  // namespace sdl
