#pragma once

#include "geometry/shapes/assembly.h"
#include "scene/view.h"

namespace sdl {

/// The hit that won, in detail.
class SurfacePoint {
 public:
  SDL_KERNEL SurfacePoint(const Ray& ray, const Hit& found);

  /// Calls `visit(layers, at, weight)` for each stack of texture layers that shows here.
  template <class Visit>
  SDL_KERNEL void for_each_stack(Visit&& visit) const {
    const Place place{rest_point_, rest_space(), look.uv_mapping};
    const PlacedTexture& own = from_behind && look.inside.texture != nullptr ? look.inside : look.outside;
    if (look.shape_has_textures && &own == &look.outside) {
      if (visit_shape_textures(place, visit)) return;
    } else if (look.cutaway != nullptr && visit_cutaway(place, visit)) {
      return;
    }
    visit_placed(own, place, 1, visit);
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
  mutable bool blends_too_many = false;  ///< Once `for_each_stack` has had to leave textures out.

 private:
  /// The point, in the space that some textures were placed in.
  struct Place {
    Vec3 point;
    const TexturePoint::Space* space;
    bool uv_mapping;
  };

  template <class Visit>
  SDL_KERNEL void visit_placed(const PlacedTexture& placed, const Place& place, float weight,
                               Visit& visit) const {
    const Transform* const transform = place.uv_mapping ? nullptr : placed.texture_from_world;
    const TexturePoint::Space texture_space{transform, place.space};
    const TexturePoint at{place.uv_mapping       ? Vec3(info.uv, 0)
                          : transform != nullptr ? transform->point(place.point)
                                                 : place.point,
                          transform != nullptr ? &texture_space : place.space};
    sdl::for_each_stack(*placed.texture, at, info, weight, visit);
  }

  /// A mesh's faces and a blob's components may have textures of their own, in the shape's space. So may the
  /// members of an assembly, and their faces.
  template <class Visit>
  SDL_KERNEL bool visit_shape_textures(const Place& outer, Visit& visit) const {
    Hit on_shape = hit;
    Place place = outer;
    const TexturePoint::Space assembly_space{hit.solid->object_from_world, outer.space};
    if (const auto* const assembly = hit.solid->shape.as<Assembly>()) {
      on_shape = assembly->on_member(hit);
      place = {ShapePoint::of(hit, outer.point).point,
               hit.solid->object_from_world != nullptr ? &assembly_space : outer.space,
               on_shape.solid->appearance->uv_mapping};
    }
    const bool inherits = on_shape.solid->appearance->outside.texture == nullptr;
    const PlacedTexture& fallback = inherits ? look.outside : on_shape.solid->appearance->outside;
    const Place& fallback_place = inherits ? outer : place;
    TextureMix mix;
    ShapePoint::of(on_shape, place.point).add_textures(mix);
    blends_too_many = mix.overflowed;
    float total = 0;
    for (int i = 0; i < mix.count; ++i) total += mix.weights[i];
    if (!(total > 0)) {
      if (on_shape.solid == hit.solid) return false;
      mix.count = 0;
      mix.add(nullptr, total = 1);
    }
    for (int i = 0; i < mix.count; ++i) {
      const Texture* const texture = mix.textures[i];
      const float weight = mix.weights[i] / total;
      if (texture == nullptr) {
        visit_placed(fallback, fallback_place, weight, visit);
      } else if (has_only_pigments(*on_shape.solid) && !fallback.texture->layers.empty()) {
        Layer painted = fallback.texture->layers[0];
        painted.pigment = texture->layers[0].pigment;
        const Texture blend{.layers = {&painted, 1}};
        visit_placed({&blend, fallback.texture_from_world}, fallback_place, weight, visit);
      } else {
        visit_placed({texture, on_shape.solid->object_from_world}, place, weight, visit);
      }
    }
    return true;
  }

  template <class Visit>
  SDL_KERNEL bool visit_cutaway(const Place& place, Visit& visit) const {
    int count = 0;
    for (const Solid* solid : look.cutaway->solids)
      count += static_cast<int>(contains(*solid, info.point, time));
    for (const Solid* solid : look.cutaway->solids) {
      if (contains(*solid, info.point, time))
        visit_placed(solid->appearance->outside, place, 1.0F / count, visit);
    }
    return count > 0;
  }

  SDL_KERNEL static bool has_only_pigments(const Solid& solid);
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
