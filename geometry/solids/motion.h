#pragma once

#include "core/math/transform.h"

namespace sdl {

/// How far an object has moved at time 1. At time 0 it is at rest, where all its other data place it.
struct Movement {
  Vec3 translation{0};
  Vec3 rotation_degrees{0};
  Vec3 scale{1};

  /// Scales, rotates, then translates. Each amount grows with time, so a full turn is a real turn.
  SDL_KERNEL Transform at(double time) const {
    return Transform::translation(translation * time) * Transform::rotation(rotation_degrees * time) *
           Transform::scaling(1.0 + (scale - 1.0) * time);
  }
};

/// A movement in the space where it was written, and those that carry that space along.
struct Motion {
  Movement movement;
  Transform world_from_local;
  Transform local_from_world;
  const Motion* outer = nullptr;

  /// From the rest pose to the pose at `time`.
  SDL_LARGE_KERNEL Transform at(double time) const;
  /// Holds a box of the rest pose at every moment of `shutter`.
  Box3 sweep(const Box3& at_rest, Interval shutter) const;
};

struct Solid;

/// Into the space of a solid's shape, whether or not it moves.
SDL_LARGE_KERNEL Transform object_from_world_at(const Solid& solid, double time);

}  // namespace sdl
