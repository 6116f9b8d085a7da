#pragma once

#include <span>

#include "core/activity.h"
#include "core/color.h"
#include "core/cycles.h"
#include "core/math/transform.h"
#include "material/finish.h"
#include "material/traits.h"

namespace sdl {

class Arena;
struct Normal;
struct PigmentPattern;
struct TexturePattern;

/// What some patterns need to know of the hit, beyond the point. All in world space.
struct SurfaceInfo {
  Vec3 point{0};
  Vec3 normal{0, 1, 0};  ///< Unit, and facing the ray; for a pigment, after the layer's bumps.
  Vec3 ray_direction{0, 0, 1};
  Vec2 uv{0};
};

struct Pigment {
  Color color;  ///< Used when there is no pattern.
  const PigmentPattern* pattern = nullptr;
  /// The transformations, modifiers and map that a plain colour keeps, in case it is given a pattern later.
  const PigmentPattern* leftovers = nullptr;

  SDL_KERNEL Color at(const Vec3& point, const SurfaceInfo& surface) const;
};

struct Layer {
  Pigment pigment;
  const Normal* normal = nullptr;
  const Finish* finish = nullptr;  ///< Never null in a texture.
};

/// Either layers, top one first, or a pattern that chooses among other textures.
struct Texture {
  std::span<const Layer> layers;
  const TexturePattern* pattern = nullptr;
  MaterialTraits traits;
  SiteNumber site = 0;
};

/// A change of space on the way from the world to a texture, which bumps must follow.
struct TextureSpace {
  const Transform* inner_from_outer;
  const TextureSpace* outer;
  bool of_pattern = false;  ///< Rather than of an object; only an object's scale counts for `no_bump_scale`.
};

SDL_KERNEL Color pattern_color(const PigmentPattern& patterned, const Vec3& point,
                               const SurfaceInfo& surface);

SDL_KERNEL inline Color Pigment::at(const Vec3& point, const SurfaceInfo& surface) const {
  return pattern == nullptr ? color : pattern_color(*pattern, point, surface);
}

/// The unit normal after bumps; `surface.normal` is the one before.
SDL_LARGE_KERNEL Vec3 perturb(const Normal& normal, const Vec3& point, const SurfaceInfo& surface,
                              const TextureSpace* space = nullptr);

/// An interned texture of these layers, with its traits.
const Texture* make_texture(Arena& arena, std::span<const Layer> layers);

/// Each gives its argument with `transform` applied last.
const Texture* transformed(Arena& arena, const Texture* texture, const Transform& transform);
Pigment transformed(Arena& arena, const Pigment& pigment, const Transform& transform);

}  // namespace sdl
