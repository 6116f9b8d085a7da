#pragma once

#include <string>

#include "preview/editor/literals.h"
#include "preview/editor/matching.h"
#include "preview/watcher.h"

namespace sdl::preview {

/// Where something is written.
struct Spot {
  std::string file;     ///< Its path with links resolved, or the name of a built-in text.
  std::uint32_t place;  ///< An offset in scene text; the index of a vertex in a mesh file.

  auto operator<=>(const Spot&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// What a file held when it was read.
struct Document {
  std::filesystem::path path;  ///< Empty for built-in text.
  std::string text;            ///< Empty for a mesh file, which has the rest instead.
  std::vector<Vec3> points;
  Vec3 mesh_origin{0};
  Stamp stamp;

  bool is_mesh() const { return !points.empty(); }
  Matching matching(const Document& later) const;
  /// The file's bytes; nothing if it has changed since. Throws `InputError`.
  std::optional<std::string> read_if_unchanged() const;
};

}  // namespace sdl::preview
