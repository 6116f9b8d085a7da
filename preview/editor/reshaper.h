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
  /// Moves vertices of one shape, and leaves the others as they are.
  void apply_to_new_shape(Positions wanted);

  /// Such a mesh shifts as its extent changes, just as it will once it is saved.
  bool is_centred(std::uint32_t shape) const;
  /// The position that, after that shift, puts a vertex where `wanted` is now.
  Vec3 against_centring(VertexId vertex, const Vec3& wanted) const;

 private:
  /// What a changed shape points to. A mesh file's own data is shared with other readings, and stays as it
  /// is.
  struct Storage {
    std::optional<Arena> arena;
    std::vector<Vec3f> positions;
    std::optional<MovableTriangles> triangles;
    Vec3 centre{0};  ///< Of a centred mesh, in its object's space.
  };

  /// What a mesh is centred by, relative to its origin, without the vertices that are at `except`.
  Box3 extent(std::uint32_t shape, const std::optional<Vec3f>& except = std::nullopt) const;
  void change(std::uint32_t shape, const Positions& changes, const Positions& wanted);
  void refit(std::uint32_t shape, const Positions& changes);
  void remake(std::uint32_t shape, const Positions& wanted);

  const Reading& reading_;
  Positions applied_;
  std::map<std::uint32_t, Storage> storage_;
};

}  // namespace sdl::preview
