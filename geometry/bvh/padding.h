#pragma once

#include "core/math/box.h"

namespace sdl {

/// The margin of every box in a tree whose items fill `exact`. It covers rounding to floats, of both boxes
/// and rays, and the doubles' own round-off far from the origin.
inline double box_padding(const Box3& exact) {
  return 4e-7 * max_component(exact.size()) + 1e-15 * max_component(glm::max(abs(exact.min), abs(exact.max)));
}

}  // namespace sdl
