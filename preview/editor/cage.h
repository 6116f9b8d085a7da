#pragma once

#include "preview/editor/reading.h"

namespace sdl::preview {

/// The vertices of a shape that get handles, and the lines between them.
struct Cage {
  struct Corner {
    std::uint32_t vertex;  ///< The first of those at its position.
    std::uint32_t name;    ///< At first its vertex. It stays, while edits to the file change that.
    VertexSource source;
  };

  /// The names of an earlier cage, and the vertices that they stand for now.
  using Names = std::map<std::uint32_t, std::optional<std::uint32_t>>;

  std::vector<Corner> corners;
  std::vector<std::array<std::uint32_t, 2>> edges;  ///< Indices into `corners`.
  bool is_partial = false;

  /// Of a shape with many vertices, it takes those that have names, and then those nearest to a point, in the
  /// coordinates that they are written in.
  static Cage around(const Reading& reading, std::uint32_t shape, const Vec3& near, const Names& names);
};

}  // namespace sdl::preview
