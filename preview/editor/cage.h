#pragma once

#include "preview/editor/reading.h"

namespace sdl::preview {

/// The vertices of a shape that get handles, and the lines between them.
struct Cage {
  struct Corner {
    std::uint32_t vertex;  ///< The first of those at its position.
    VertexSource source;
  };

  std::vector<Corner> corners;
  std::vector<std::array<std::uint32_t, 2>> edges;  ///< Indices into `corners`.
  bool is_partial = false;

  /// Of a shape with many vertices, it takes those nearest to a point, in the coordinates that they are
  /// written in.
  static Cage around(const Reading& reading, std::uint32_t shape, const Vec3& near);
};

}  // namespace sdl::preview
