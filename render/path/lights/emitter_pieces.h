#pragma once

#include "render/path/lights/emitters.h"

namespace sdl::path {

/// An emitting solid, cut up for sampling.
struct EmitterPieces {
  struct Piece {
    Emitter emitter;
    Box3 box;  ///< In the world, over the whole of any movement.
    double intensity;
  };

  std::vector<Piece> lit;
  std::size_t count = 1;  ///< Including those that are dark.
  const Grid* grid = nullptr;
};

/// Finds targets that fit the solid, and measures what it emits by shooting rays at them.
EmitterPieces cut_into_pieces(Arena& arena, const RenderSetup& setup, const BoxedSolid& item);

}  // namespace sdl::path
