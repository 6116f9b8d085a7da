#pragma once

#include "core/math/transform.h"
#include "geometry/shapes/mesh.h"

namespace sdl {

/// A camera whose rays leave the faces of meshes.
struct MeshCamera {
  enum class Distribution : std::uint8_t {
    MeshPerRay,  ///< Face n of each mesh serves pixel n.
    Joined,      ///< The faces of all meshes are counted through, picture after picture.
    SideBySide,  ///< Each mesh serves a column of the picture.
    ByUv,        ///< The picture is the first mesh's uv square.
  };

  struct Part {
    const Mesh* mesh;
    Transform world_from_mesh;
  };

  std::span<const Part> parts;
  int rays_per_pixel = 1;
  Distribution distribution = Distribution::MeshPerRay;
  double reach = infinity;
  Bvh uv_tree;
  std::span<const std::uint32_t> uv_faces;

  void index_uvs(Arena& arena);

  /// `lift` moves the origin along the face's normal. Nothing if no face serves this ray of this pixel.
  SDL_KERNEL std::optional<Ray> ray(const Vec2& picture_size, const Vec2& pixel, int ray_index, double lift,
                                    bool smooth) const;
};

}  // namespace sdl
