#pragma once

#include <unordered_map>

#include "core/math/transform.h"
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

  /// How often the first and last rows, then the first and last columns, are halved.
  using EdgeHalvings = std::array<int, 4>;

  /// Each depends only on that edge, its steps and the flatness.
  EdgeHalvings edge_halvings() const;
  /// Patches that halve a common edge alike meet exactly.
  MeshSource tessellate(const EdgeHalvings& edges) const;
};

/// Remembers the edges that have no second patch yet, so that a neighbour with other steps can follow them.
class PatchSeams {
 public:
  BicubicPatch::EdgeHalvings join(const BicubicPatch& patch, const Transform& placement);

 private:
  struct Seam {
    std::size_t patch_hash;
    int halvings;
  };

  std::unordered_map<std::size_t, Seam> open_;
};

}  // namespace sdl
