#include "material/paint.h"

#include "core/memory/arena.h"
#include "material/pattern.h"

namespace sdl {
namespace {

using Role = ModelMaterial::Role;

/// A place along an image's side, in pixels. It stays far enough from an edge that does not repeat for no
/// pixel of the other edge to be blended in.
SDL_KERNEL double wrapped_place(double share, ModelMap::Wrap wrap, int size) {
  if (!std::isfinite(share)) return 0;
  if (wrap == ModelMap::Wrap::Repeat) return fraction(share) * size;
  if (wrap == ModelMap::Wrap::Mirror) share = 1 - std::abs(2 * fraction(share / 2) - 1);
  return std::clamp(share * size, 0.5, size - 0.5);
}

}  // namespace

Paint Paint::of(Arena& arena, const ModelMaterial& material,
                const std::array<const Bitmap*, ModelMaterial::role_count>& images, bool is_sheet) {
  Paint paint{material, images};
  if (material.shading == ModelMaterial::Shading::Unlit) {
    paint.finish =
        arena.intern(Finish{.ambient = Rgb(0), .emission = Rgb(1), .diffuse = 0, .diffuse_albedo = 0});
  } else if (material.shading == ModelMaterial::Shading::Physical) {
    const auto level = [](float amount) { return Pigment{{Rgb(amount)}}; };
    // The coat stands in for the reflection that a sheet loses with its index.
    paint.finish = make_principled(arena,
                                   {level(material.metallic), level(material.roughness),
                                    level(material.transmission), level(is_sheet ? 1 : material.coat)},
                                   {.emission = material.emission,
                                    .ior = is_sheet                                ? 1
                                           : material.ior != Principled::usual_ior ? material.ior
                                                                                   : -1});
  }
  return paint;
}

MaterialTraits Paint::traits() const {
  const Finish plain;
  const Layer layer{.finish = finish != nullptr ? finish : &plain};
  MaterialTraits found = traits_of({&layer, 1});
  const Bitmap* const colors = images[Role::BaseColor];
  if (material.alpha_mode != ModelMaterial::AlphaMode::Opaque &&
      (material.alpha < 1 || images[Role::Alpha] != nullptr ||
       (colors != nullptr && colors->pixels.lets_light_through()) ||
       (material.alpha_mode == ModelMaterial::AlphaMode::Mask && material.alpha_cutoff > 1))) {
    found.opaque = false;
  }
  return found;
}

SDL_KERNEL Color Paint::sample(Role role, const PaintPoint& at, const Vec2& pixels_aside) const {
  const ModelMap& map = material.maps[role];
  const Bitmap& image = *images[role];
  const Vec2 uv =
      map.moved(at.uvs[map.uv_set]) + pixels_aside / Vec2(image.pixels.width, image.pixels.height);
  Color color = image.color({wrapped_place(uv.x, map.wraps[0], image.pixels.width),
                             wrapped_place(1 - uv.y, map.wraps[1], image.pixels.height)});
  color.rgb = map.base + map.gain * color.rgb;
  return color;
}

SDL_KERNEL float Paint::amount(Role role, const PaintPoint& at, const Vec2& pixels_aside) const {
  using Channel = ModelMap::Channel;
  if (images[role] == nullptr) return 1;
  const ModelMap& map = material.maps[role];
  const Color color = sample(role, at, pixels_aside);
  if (map.channel <= Channel::Blue) return component(color.rgb, static_cast<int>(map.channel));
  const bool is_alpha = map.channel == Channel::Alpha ||
                        (map.channel == Channel::Coverage && images[role]->pixels.lets_light_through());
  return is_alpha ? map.base + map.gain * (1 - color.transmit)
                  : (color.rgb.r + color.rgb.g + color.rgb.b) / 3;
}

SDL_KERNEL Layer Paint::painted(std::span<const Layer> layers, const PaintPoint& at,
                                PointFinish& room) const {
  Layer layer = layers.empty() ? Layer{.finish = &(new (&room.parts) PointFinish::Parts)->finish} : layers[0];
  const bool gives_finish = finish != nullptr && !is_overruled_by(layers);
  const bool is_mapped = images[Role::BaseColor] != nullptr;
  const Color mapped = is_mapped ? sample(Role::BaseColor, at, Vec2(0)) : Color{Rgb(1)};
  Rgb color = gives_finish && material.has_physical_color ? material.physical_color : material.color;
  if (material.multiplies_colors) {
    color *= mapped.rgb * Rgb(at.tint);
  } else if (is_mapped || at.is_tinted) {
    color = is_mapped ? mapped.rgb : Rgb(at.tint);
  }

  // In MTL, what is missing from a glass's alpha is its transmission.
  const bool is_transmission = gives_finish && material.transmission > 0 && !material.multiplies_colors;
  const bool repeats_alpha = material.maps[Role::Alpha].image == material.maps[Role::BaseColor].image;
  float alpha = (is_transmission ? 1 : material.alpha) * at.tint.a * amount(Role::Alpha, at) *
                (repeats_alpha ? 1 : 1 - mapped.transmit);
  if (material.alpha_mode == ModelMaterial::AlphaMode::Opaque) alpha = 1;
  if (material.alpha_mode == ModelMaterial::AlphaMode::Mask) alpha = alpha >= material.alpha_cutoff ? 1 : 0;
  layer.pigment = {{color, 0, static_cast<float>(1 - saturate(alpha))}};
  if (!gives_finish) return layer;
  layer.finish = finish;
  if (finish->principled == nullptr) return layer;

  PointFinish::Parts& own = *new (&room.parts) PointFinish::Parts{*finish, *finish->principled};
  own.principled.metallic.color.rgb *= amount(Role::Metallic, at);
  own.principled.roughness.color.rgb *= amount(Role::Roughness, at);
  own.principled.transmission.color.rgb *= amount(Role::Transmission, at);
  own.principled.coat.color.rgb *= amount(Role::Coat, at);
  own.finish.principled = &own.principled;
  if (!is_black(finish->emission)) {
    // A finish glows in proportion to the pigment, and a file's material by itself.
    constexpr float darkest = 1.0F / 4096;
    layer.pigment.color.rgb = glm::max(color, darkest);
    own.finish.emission /= layer.pigment.color.rgb;
    if (images[Role::Emission] != nullptr) own.finish.emission *= sample(Role::Emission, at, Vec2(0)).rgb;
  }
  layer.finish = &own.finish;
  return layer;
}

SDL_KERNEL const ModelMap* Paint::relief() const {
  if (images[Role::Normals] != nullptr) return &material.maps[Role::Normals];
  return images[Role::Heights] != nullptr ? &material.maps[Role::Heights] : nullptr;
}

SDL_KERNEL Vec3 Paint::tilted_normal(const PaintPoint& at) const {
  if (images[Role::Normals] != nullptr) {
    const Vec3 stored = 2.0F * sample(Role::Normals, at, Vec2(0)).rgb - 1.0F;
    return stored * Vec3(material.bump_size, material.bump_size, 1);
  }
  // The step from black to white is as high as this many pixels are wide.
  constexpr double height = 4;
  const auto slope = [&](const Vec2& step) {
    return height * material.bump_size * (amount(Role::Heights, at, step) - amount(Role::Heights, at, -step));
  };
  return {-slope({0.5, 0}), -slope({0, 0.5}), 1};
}

}  // namespace sdl
