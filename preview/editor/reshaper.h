#pragma once

#include "geometry/bvh/movable_triangles.h"
#include "preview/editor/edits.h"

namespace sdl::preview {

/// Changes a reading's shapes in place, so that every copy of them follows. No ray may be in the scene
/// meanwhile.
class Reshaper {
 public:
  explicit Reshaper(const Reading& reading) : reading_(reading) {}

  /// Vertices that are not named go back to where they are written. False if nothing had to change.
  bool apply(const Positions& wanted);

 private:
  /// What a changed shape points to. A mesh file's own data is shared with other readings, and stays as it
  /// is.
  struct Storage {
    std::optional<Arena> arena;
    std::vector<Vec3f> positions;
    std::optional<MovableTriangles> triangles;
  };

  void refit(std::uint32_t shape, const Positions& changes);
  void remake(std::uint32_t shape, const Positions& wanted);

  const Reading& reading_;
  Positions applied_;
  std::map<std::uint32_t, Storage> storage_;
};

}  // namespace sdl::preview
