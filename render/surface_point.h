#pragma once

#include "scene/view.h"

namespace sdl {

/// The hit that won, in detail.
class SurfacePoint {
 public:
  SDL_KERNEL SurfacePoint(const Ray& ray, const Hit& found);

  /// Calls `visit(layers, at, weight)` for each stack of texture layers that shows here.
  template <class Visit>
  SDL_KERNEL void for_each_stack(Visit&& visit) const {
    const PlacedTexture& own = from_behind && look.inside.texture != nullptr ? look.inside : look.outside;
    if (look.shape_has_textures && &own == &look.outside) {
      if (visit_shape_textures(own, visit)) return;
    } else if (look.cutaway != nullptr && visit_cutaway(visit)) {
      return;
    }
    visit_placed(own, 1, visit);
  }

  /// Unit, after the layer's bumps.
  SDL_KERNEL Vec3 normal_of(const Layer& layer, const TexturePoint& at) const {
    return layer.normal != nullptr ? perturb(*layer.normal, at, info) : info.normal;
  }

  SDL_KERNEL Color color_of(const Layer& layer, const TexturePoint& at, const Vec3& layer_normal) const {
    if (layer.pigment.pattern == nullptr) return layer.pigment.color;
    return layer.pigment.at(at.point, {info.point, layer_normal, info.ray_direction, info.uv});
  }

  const Hit hit;
  const Appearance& look;
  const double time;
  SurfaceInfo info;
  Vec3 face_normal;  ///< Unit and facing the ray, like `info.normal`, but never interpolated.
  bool from_behind;

 private:
  template <class Visit>
  SDL_KERNEL void visit_placed(const PlacedTexture& placed, float weight, Visit& visit) const {
    const Transform* const transform = look.uv_mapping ? nullptr : placed.texture_from_world;
    const TexturePoint::Space texture_space{transform, rest_space()};
    const TexturePoint at{look.uv_mapping        ? Vec3(info.uv, 0)
                          : transform != nullptr ? transform->point(rest_point_)
                                                 : rest_point_,
                          transform != nullptr ? &texture_space : rest_space()};
    sdl::for_each_stack(*placed.texture, at, info, weight, visit);
  }

  /// A mesh's faces and a blob's components may have textures of their own, in the shape's space.
  template <class Visit>
  SDL_KERNEL bool visit_shape_textures(const PlacedTexture& fallback, Visit& visit) const {
    TextureMix mix;
    shape_point().add_textures(mix);
    float total = 0;
    for (int i = 0; i < mix.count; ++i) total += mix.weights[i];
    if (!(total > 0)) return false;
    for (int i = 0; i < mix.count; ++i) {
      PlacedTexture own{mix.textures[i], hit.solid->object_from_world};
      Layer painted;
      Texture blend;
      if (own.texture != nullptr && shape_has_only_pigments() && !fallback.texture->layers.empty()) {
        painted = fallback.texture->layers[0];
        painted.pigment = own.texture->layers[0].pigment;
        blend.layers = {&painted, 1};
        own = {&blend, fallback.texture_from_world};
      }
      visit_placed(own.texture != nullptr ? own : fallback, mix.weights[i] / total, visit);
    }
    return true;
  }

  template <class Visit>
  SDL_KERNEL bool visit_cutaway(Visit& visit) const {
    int count = 0;
    for (const Solid* solid : look.cutaway->solids)
      count += static_cast<int>(contains(*solid, info.point, time));
    for (const Solid* solid : look.cutaway->solids) {
      if (contains(*solid, info.point, time)) visit_placed(solid->appearance->outside, 1.0F / count, visit);
    }
    return count > 0;
  }

  SDL_KERNEL ShapePoint shape_point() const;
  SDL_KERNEL bool shape_has_only_pigments() const;
  SDL_KERNEL const TexturePoint::Space* rest_space() const { return moving_ ? &moving_->space : nullptr; }

  /// Textures stay on a moving object, so they are looked up in its rest pose.
  struct Moving {
    Transform rest_from_world;
    TexturePoint::Space space;
  };
  std::optional<Moving> moving_;
  Vec3 rest_point_;
};

}  // namespace sdl
