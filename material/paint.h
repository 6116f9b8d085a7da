#pragma once

#include <glm/vec4.hpp>

#include "core/model_material.h"
#include "material/bitmap.h"
#include "material/principled.h"

namespace sdl {

struct Paint;

/// What a model file says of one point of its surface.
struct PaintPoint {
  const Paint* paint = nullptr;  ///< Null where it says nothing.
  std::array<Vec2, model_uv_sets> uvs{};
  glm::vec4 tint{1};  ///< From the vertices, with alpha.
  bool is_tinted = false;
};

/// Room for a finish that is worked out for one point. It is not initialised, since few hits need it.
union PointFinish {
  struct Parts {
    Finish finish;
    Principled principled;
  };

  SDL_KERNEL PointFinish() {}
  Parts parts;
};

/// A model file's material, with its images.
struct Paint {
  ModelMaterial material;
  std::array<const Bitmap*, ModelMaterial::role_count> images{};
  const Finish* finish = nullptr;  ///< Before the maps; null if the file states none.

  /// Makes the finish. Glass that `is_sheet` has no inside, so light goes straight through.
  static Paint of(Arena& arena, const ModelMaterial& material,
                  const std::array<const Bitmap*, ModelMaterial::role_count>& images, bool is_sheet);

  MaterialTraits traits() const;

  /// Whether the object's texture has a finish that the scene chose, which wins over a file's.
  SDL_KERNEL static bool is_overruled_by(std::span<const Layer> layers) {
    return !layers.empty() && !layers[0].finish->is_default;
  }

  /// The top one of `layers`, of which there may be none, with the point's colour and finish.
  SDL_KERNEL Layer painted(std::span<const Layer> layers, const PaintPoint& at, PointFinish& room) const;

  /// The map that tilts normals, if any.
  SDL_KERNEL const ModelMap* relief() const;
  /// A normal's terms toward that image's right, toward its top, and out of the surface.
  SDL_KERNEL Vec3 tilted_normal(const PaintPoint& at) const;

 private:
  SDL_KERNEL Color sample(ModelMaterial::Role role, const PaintPoint& at, const Vec2& pixels_aside) const;
  SDL_KERNEL float amount(ModelMaterial::Role role, const PaintPoint& at,
                          const Vec2& pixels_aside = Vec2(0)) const;
};

}  // namespace sdl
