#pragma once

#include "material/interior.h"
#include "scene/light.h"
#include "scene/object.h"

namespace sdl {

struct PlacedTexture {
  const Texture* texture = nullptr;
  const Transform* texture_from_world = nullptr;  ///< Null where it makes no difference.

  bool operator==(const PlacedTexture&) const = default;
};

/// A region that rays enter and leave. Its address is its identity: the parts of a CSG share one.
struct Volume {
  const Interior* interior;
  const Transform* interior_from_world;  ///< For its media; may be null.
  bool hollow;
};

struct LightGroup {
  const LightGroup* outer = nullptr;
  std::span<const Light> lights;  ///< All that shine on the group, its own first.
  std::size_t own_light_count = 0;
};

/// The solids whose textures show on the faces that `cutaway_textures` cuts through them.
struct Cutaway {
  std::span<const Solid* const> solids;
};

/// How a placed shape looks, with all that it inherits settled.
struct Appearance {
  PlacedTexture outside;
  PlacedTexture inside;  ///< `interior_texture`, if any.
  const Volume* volume = nullptr;
  const LightGroup* light_group = nullptr;  ///< Null for the scene's own lights.
  const Cutaway* cutaway = nullptr;
  PhotonFlags photons;
  bool uv_mapping = false;
  bool needs_uv = false;
  bool double_illuminate = false;
  bool shape_has_textures = false;
  bool emits = false;
  bool principled = false;

  bool operator==(const Appearance&) const = default;
};

}  // namespace sdl
