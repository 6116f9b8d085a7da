#pragma once

#include "geometry/shape.h"
#include "geometry/shapes/mesh.h"
#include "material/paint.h"

namespace sdl {

/// The materials and colours that a model file gives the faces of a mesh, or the points of a cloud.
struct Painting {
  std::span<const Paint> paints;  ///< The last is for faces that have only colours.
  std::span<const std::uint32_t>
      face_paints;                 ///< A face past the end, or a number past the paints, has none.
  CornerValues<glm::vec4> colors;  ///< Linear. Without indices, there is one for each point or face.
  CornerValues<glm::vec4> tangents;
  std::array<CornerValues<Vec2f>, model_uv_sets> uvs;
  Gamma working_gamma;
  const Texture* summary = nullptr;  ///< It has no layers, but the traits of all the paints in use.
  Rgb absorption{0};                 ///< Inside its glass.

  SDL_KERNEL PaintPoint at(const Hit& hit) const;
  /// `normal`, as a normal map or a bump map leaves it; zero if the face has neither.
  SDL_KERNEL Vec3 tilted(const Vec3& normal, const CornerValues<Vec3f>& positions, const Hit& hit) const;
};

/// Null unless the shape has one.
SDL_KERNEL const Painting* painting_of(const Shape& shape);

}  // namespace sdl
