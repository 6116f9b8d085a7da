#pragma once

#include "core/math/box.h"

namespace sdl {

/// The space that a box passes through while its two corners move, each at a steady speed. It holds many
/// similar rays.
struct BoxSweep {
  Box3 start;
  Vec3 min_speed;
  Vec3 max_speed;
  double duration = infinity;

  /// Holds every segment from one box to the other.
  SDL_KERNEL static BoxSweep between(const Box3& from, const Box3& to) {
    return {from, to.min - from.min, to.max - from.max, 1};
  }
};

}  // namespace sdl
