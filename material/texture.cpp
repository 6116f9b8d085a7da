#include "core/memory/arena.h"
#include "material/interior.h"
#include "material/microfacets.h"
#include "material/pattern.h"
#include "material/principled.h"

namespace sdl {
namespace {

const Normal* transformed(Arena& arena, const Normal* normal, const Transform& transform) {
  if (normal == nullptr) return nullptr;
  Normal moved = *normal;
  moved.pattern.placement.add(transform.inverse());
  return arena.intern(moved);
}

constexpr Pigment Principled::*principled_amounts[] = {&Principled::metallic, &Principled::roughness,
                                                       &Principled::transmission, &Principled::coat};

const Finish* transformed(Arena& arena, const Finish* finish, const Transform& transform) {
  if (finish->principled == nullptr) return finish;
  Principled moved = *finish->principled;
  for (const auto amount : principled_amounts) {
    if ((moved.*amount).pattern != nullptr) moved.*amount = transformed(arena, moved.*amount, transform);
  }
  return make_principled(arena, moved, *finish);
}

MaterialTraits traits_of_finish(const Finish& finish) {
  MaterialTraits traits{.emits = !is_black(finish.emission), .principled = finish.principled != nullptr};
  if (!traits.principled) return traits;
  for (const auto amount : principled_amounts) traits.include(traits_of(finish.principled->*amount));
  traits.opaque = !finish.principled->transmits();
  if (!traits.opaque) traits.ior = finish.ior > 0 ? finish.ior : Principled::usual_ior;
  return traits;
}

}  // namespace

const Finish* make_principled(Arena& arena, Principled principled, const Finish& others) {
  principled.albedos = &FacetAlbedos::table();
  return arena.intern(Finish{.principled = arena.intern(principled),
                             .ambient = Rgb(0),
                             .emission = others.emission,
                             .diffuse = 0,
                             .diffuse_albedo = 0,
                             .ior = others.ior});
}

MaterialTraits traits_of(std::span<const Layer> layers) {
  MaterialTraits traits;
  bool some_layer_is_opaque = false;
  for (const Layer& layer : layers) {
    const MaterialTraits pigment = traits_of(layer.pigment);
    const MaterialTraits finish = traits_of_finish(*layer.finish);
    some_layer_is_opaque = some_layer_is_opaque || (pigment.opaque && finish.opaque);
    traits.include(pigment);
    traits.include(traits_of(layer.normal));
    traits.include(finish);
  }
  traits.opaque = some_layer_is_opaque;
  return traits;
}

const Texture* make_texture(Arena& arena, std::span<const Layer> layers) {
  const std::span<const Layer> stored = layers.size() == 1
                                            ? std::span(arena.intern(layers[0]), 1)
                                            : arena.intern_list(std::vector(layers.begin(), layers.end()));
  return arena.intern(Texture{.layers = stored, .traits = traits_of(layers)});
}

const Texture* make_texture(Arena& arena, const Patterned<const Texture*>& patterned) {
  TexturePattern made{patterned, patterned.pattern.placement.pattern_from_outer()};
  made.find_traits();
  return arena.intern(Texture{.pattern = arena.intern(made), .traits = made.traits});
}

const Texture* transformed(Arena& arena, const Texture* texture, const Transform& transform) {
  if (texture == nullptr) return texture;
  if (texture->pattern != nullptr) {
    Patterned<const Texture*> moved = *texture->pattern;
    moved.pattern.placement.add(transform.inverse());
    return make_texture(arena, moved);
  }
  std::vector<Layer> layers(texture->layers.begin(), texture->layers.end());
  for (Layer& layer : layers) {
    layer.pigment = transformed(arena, layer.pigment, transform);
    layer.normal = transformed(arena, layer.normal, transform);
    layer.finish = transformed(arena, layer.finish, transform);
  }
  return make_texture(arena, layers);
}

Media transformed(Arena& arena, const Media& media, const Transform& transform) {
  std::vector<Pigment> densities;
  for (const Pigment& density : media.densities) densities.push_back(transformed(arena, density, transform));
  Media moved = media;
  moved.densities = arena.intern_list(std::move(densities));
  return moved;
}

Interior transformed(Arena& arena, const Interior& interior, const Transform& transform) {
  std::vector<Media> all_media;
  for (const Media& media : interior.media) all_media.push_back(transformed(arena, media, transform));
  Interior moved = interior;
  moved.media = arena.intern_list(std::move(all_media));
  return moved;
}

}  // namespace sdl
