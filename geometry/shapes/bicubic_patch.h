#pragma once

#include "geometry/shapes/mesh.h"

namespace sdl {

/// A Bézier patch, which is rendered as a `Mesh`.
struct BicubicPatch {
  using Curve = std::array<Vec3, 4>;

  std::array<Curve, 4> rows;
  int u_steps = 0;  ///< How often it is halved from the first row to the last.
  int v_steps = 0;  ///< How often each row is halved.
  double flatness = 0;
  /// At the first row's ends, then at the last row's in reverse.
  std::array<Vec2, 4> corner_uvs{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

  /// An edge's points depend only on that edge, its steps and the flatness, so neighbours meet exactly.
  MeshSource tessellate() const;
};

}  // namespace sdl
