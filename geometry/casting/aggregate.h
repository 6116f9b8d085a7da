#pragma once

#include <vector>

#include "geometry/solids/solid.h"

namespace sdl {

/// A solid with a shape, and the box in which its surface can show.
struct BoxedSolid {
  const Solid* solid;
  Box3 box;
};

/// Everything that a ray can hit.
struct Aggregate {
  struct Tree {
    Bvh bvh;
    const Solid* const* solids;
  };

  std::span<const Solid* const> unbounded;
  /// Usually one. A sky dome or a distant sun goes in another, where its size costs the rest no precision.
  std::span<const Tree> trees;

  static Aggregate build(Arena& arena, std::vector<BoxedSolid> solids);

  /// Skips the solids that hide from any of `kinds`, and `skipped`.
  SDL_LARGE_KERNEL void intersect(HitSink& sink, RayKinds kinds = 0, const Solid* skipped = nullptr) const;
};

}  // namespace sdl
