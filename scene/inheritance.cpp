#include "scene/inheritance.h"

#include "core/memory/arena.h"
#include "geometry/shapes/assembly.h"
#include "geometry/shapes/painting.h"

namespace sdl {
namespace {

const Transform* inverse_or_null(Arena& arena, const Transform& transform) {
  return transform.is_identity() ? nullptr : arena.make(transform.inverse());
}

/// Old scenes write the index of refraction, its amount and caustics in a finish.
std::optional<Interior> interior_from_finish(const Interior& interior, const Texture* texture) {
  if (texture == nullptr || texture->layers.empty()) return std::nullopt;
  const Finish& finish = *texture->layers.front().finish;
  Interior changed = interior;
  if (finish.ior > 0) changed.ior = finish.ior, changed.has_ior = true;
  if (finish.caustics >= 0) changed.caustics = finish.caustics;
  if (finish.refraction >= 0) changed.refraction = finish.refraction;
  const bool differs = changed.ior != interior.ior || changed.caustics != interior.caustics ||
                       changed.refraction != interior.refraction;
  return differs ? std::optional(changed) : std::nullopt;
}

/// `absorption` is per unit of length.
void absorb(const Rgb& absorption, Interior& interior) {
  if (is_black(absorption)) return;
  constexpr float exponential = 1000;
  interior.fade_power = exponential;
  interior.fade_distance = 1 / max_component(absorption);
  interior.fade_color = 1.0F - absorption * interior.fade_distance;
}

constexpr Interior plain_interior;

}  // namespace

Inheritance::Inheritance(Arena& arena, const Texture* default_texture, Placed& placed)
    : arena_(&arena), placed_(&placed), appearance_{.outside = {default_texture}} {}

void Inheritance::descend(const Object& object, const Transform& world_from_parent) {
  const ObjectFlags& flags = object.flags;
  const RayKinds hidden =
      (flags.no_image ? ray_kind::image : 0) | (flags.no_reflection ? ray_kind::reflection : 0) |
      (flags.no_radiosity ? ray_kind::radiosity : 0) | (flags.shadow_catcher ? ray_kind::behind_catchers : 0);
  // As in POV-Ray, a part of an intersection cannot hide on its own, which would leave a hole.
  hidden_from_ |= (in_intersection_ ? 0 : hidden) | (flags.no_shadow ? ray_kind::shadow : 0);
  in_intersection_ = in_intersection_ || object.kind == Object::Kind::Intersection;
  appearance_.double_illuminate |= flags.double_illuminate;
  appearance_.uv_mapping |= flags.uv_mapping;
  if (object.texture.item != nullptr) {
    appearance_.outside = place_texture(object, object.texture, world_from_parent);
    appearance_.uv_mapping = flags.uv_mapping;
    appearance_.cutaway = nullptr;
    has_texture_ = true;
  }
  if (object.extras) {
    if (object.extras->interior_texture.item != nullptr) {
      appearance_.inside = place_texture(object, object.extras->interior_texture, world_from_parent);
    }
    take_photon_flags(object.extras->photons);
  }

  if (flags.hollow_is_set) hollow_ = flags.hollow;
  const Volume*& volume = appearance_.volume;
  if (const Interior* own = object.interior.item) {
    const Transform* const placement =
        own->media.empty()
            ? nullptr
            : inverse_or_null(*arena_, world_from_parent * object.since(object.interior.earlier));
    volume = arena_->make(Volume{own, placement, hollow_});
  } else if (volume != nullptr && volume->hollow != hollow_) {
    volume = arena_->make(Volume{volume->interior, volume->interior_from_world, hollow_});
  } else if (volume == nullptr && object.children) {
    volume = arena_->make(Volume{&plain_interior, nullptr, hollow_});
  }
  take_interior_from(object.texture.item);
}

const Interior& Inheritance::interior() const {
  return appearance_.volume != nullptr ? *appearance_.volume->interior : plain_interior;
}

void Inheritance::take_interior_from(const Texture* texture) {
  if (const auto changed = interior_from_finish(interior(), texture)) change_interior(*changed);
}

void Inheritance::change_interior(const Interior& changed) {
  const Volume* const base = appearance_.volume;
  const Interior* const interior = arena_->intern(changed);
  // The parts of a CSG that agree share a volume, or a ray could not enter by one and leave by another.
  auto& [last_base, last] = placed_->last_volume_from_finish;
  if (base == nullptr || base != last_base || last->interior != interior)
    last = arena_->make(Volume{interior, base != nullptr ? base->interior_from_world : nullptr, hollow_});
  last_base = base;
  appearance_.volume = last;
}

void Inheritance::dress(Solid& solid) {
  if (!has_texture_) take_interior_from(appearance_.outside.texture);
  Appearance look = appearance_;
  solid.opaque = look.cutaway == nullptr;
  const auto* const assembly = solid.shape.as<Assembly>();
  look.needs_uv = look.uv_mapping || (assembly != nullptr && assembly->needs_uv);
  float implied_ior = 0;
  const auto include = [&](const Texture* texture) {
    if (texture == nullptr) return;
    solid.opaque &= texture->traits.opaque;
    look.needs_uv |= texture->traits.needs_uv;
    look.emits |= texture->traits.emits;
    look.principled |= texture->traits.principled;
    implied_ior = std::max(implied_ior, texture->traits.ior);
  };
  include(look.outside.texture);
  include(look.inside.texture);
  const Painting* const painting = painting_of(solid.shape);
  const bool has_only_colors = painting != nullptr && look.outside.texture != nullptr &&
                               Paint::is_overruled_by(look.outside.texture->layers);
  for (const Texture* texture : own_textures(solid.shape)) {
    has_only_colors ? void(solid.opaque &= texture->traits.opaque) : include(texture);
    look.shape_has_textures = true;
  }
  if (implied_ior > 0 && !interior().has_ior) {
    Interior glass = interior();
    glass.ior = implied_ior;
    if (painting != nullptr && !has_only_colors && glass.fade_power == 0) absorb(painting->absorption, glass);
    change_interior(glass);
  }
  look.volume = volume_for(solid.opaque);

  const Appearance*& last = placed_->last_appearance;
  if (last == nullptr || *last != look) last = arena_->make(look);
  solid.appearance = last;
  solid.hidden_from = hidden_from_;
}

bool Inheritance::needs_uv() const {
  const auto asks = [](const PlacedTexture& placed) {
    return placed.texture != nullptr && placed.texture->traits.needs_uv;
  };
  return appearance_.uv_mapping || asks(appearance_.outside) || asks(appearance_.inside);
}

PlacedTexture Inheritance::place_texture(const Object& object, const Object::Attached<Texture>& attached,
                                         const Transform& world_from_parent) const {
  if (attached.item->traits.uniform || object.flags.uv_mapping) return {attached.item};
  return {attached.item, inverse_or_null(*arena_, world_from_parent * object.since(attached.earlier))};
}

void Inheritance::take_photon_flags(const PhotonFlags& own) {
  PhotonFlags& flags = appearance_.photons;
  if (own.spacing > 0) flags.spacing = own.spacing;
  for (const auto choice : {&PhotonFlags::reflection, &PhotonFlags::refraction, &PhotonFlags::collect,
                            &PhotonFlags::pass_through}) {
    if (own.*choice != Choice::Unset) flags.*choice = own.*choice;
  }
}

const Volume* Inheritance::volume_for(bool opaque) {
  if (appearance_.volume != nullptr) return appearance_.volume;
  const Volume plain{&plain_interior, nullptr, hollow_};
  if (!opaque) return arena_->make(plain);
  const Volume*& shared = placed_->plain_volumes[hollow_ ? 1 : 0];
  if (shared == nullptr) shared = arena_->make(plain);
  return shared;
}

}  // namespace sdl
