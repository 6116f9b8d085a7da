#pragma once

#include "preview/editor/cage.h"
#include "preview/editor/stage.h"

namespace sdl::preview {

/// The shape that was clicked.
struct Selection {
  std::size_t placement;
  std::optional<std::uint32_t> shape;
  Diagnostic origin;
  Vec3 written_point;  ///< Where it was clicked, in the coordinates of its vertices.
  Vec3 normal;         ///< In the world.
  Cage cage;

  static std::optional<Selection> along(const Stage& stage, const Ray& ray);
  /// The same shape, place on it and handles, in a later reading.
  std::optional<Selection> follow(const Stage& earlier, const Stage& now) const;
};

}  // namespace sdl::preview
