#pragma once

#include <optional>

#include "scene/placement.h"

namespace sdl {

/// The look that an object hands down to its children, who may override parts of it.
class Inheritance {
 public:
  Inheritance(Arena& arena, const Texture* default_texture, Placed& placed);

  /// Takes on what `object` says of itself. `world_from_parent` places the space that it is written in.
  void descend(const Object& object, const Transform& world_from_parent);
  void join(const LightGroup* group) { appearance_.light_group = group; }
  void cut_away(const Cutaway* cutaway) { appearance_.cutaway = cutaway; }

  /// Fills in a shape's appearance, visibility and opacity.
  void dress(Solid& solid);
  bool has_texture() const { return has_texture_; }
  bool needs_uv() const;
  const PhotonFlags& photons() const { return appearance_.photons; }

 private:
  PlacedTexture place_texture(const Object& object, const Object::Attached<Texture>& attached,
                              const Transform& world_from_parent) const;
  void take_photon_flags(const PhotonFlags& own);
  const Interior& interior() const;
  void take_interior_from(const Texture* texture);
  void change_interior(const Interior& changed);
  const Volume* volume_for(bool opaque);

  Arena* arena_;
  Placed* placed_;
  Appearance appearance_;
  RayKinds hidden_from_ = 0;
  bool has_texture_ = false;
  bool hollow_ = false;
  bool in_intersection_ = false;
};

}  // namespace sdl
