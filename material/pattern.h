#pragma once

#include "material/blend_map.h"
#include "material/patterns/patterns.h"

namespace sdl {

struct Pattern {
  PatternKind kind;
  PatternSettings settings;
  Placement placement;

  template <class Kind>
  SDL_KERNEL bool is() const {
    return kind.as<Kind>() != nullptr;
  }

  SDL_KERNEL bool stirs_points() const {
    return settings.turbulence.amount != Vec3(0) && !is<Marble>() && !is<Wood>();
  }

  /// Takes a point through the transformations, warps and turbulence.
  SDL_KERNEL Vec3 locate(const Vec3& outer_point) const {
    if (stirs_points()) return settings.turbulence.apply(placement.apply(outer_point));
    return placement.apply(outer_point);
  }

  /// The value at a located point, after frequency, phase and wave.
  SDL_KERNEL double value(const Vec3& point, const SurfaceInfo& surface) const;

  /// 0 unless it is a list pattern.
  int list_size() const;
  /// Given the traits of all that its map holds.
  MaterialTraits traits_around(MaterialTraits contents) const;
};

/// A pattern that chooses among pigments, normals or textures.
template <class Entry>
struct Patterned {
  Pattern pattern;
  BlendMap<Entry> map;
  MaterialTraits traits;

  void find_traits() {
    MaterialTraits contents;
    for (const MapEntry<Entry>& entry : map) contents.include(traits_of(entry.value));
    traits = pattern.traits_around(contents);
  }
};

struct PigmentPattern : Patterned<Pigment> {
  bool has_default_colors = false;
};

/// A height, and the slope there.
using SlopeMap = BlendMap<Vec2f>;

/// The map is empty unless other normals are blended; a null one leaves the surface flat.
struct Normal : Patterned<const Normal*> {
  SlopeMap slopes;
  float amount = 0.5F;
  float accuracy = 0.02F;
  bool no_bump_scale = false;
};

struct TexturePattern : Patterned<const Texture*> {
  Transform pattern_from_outer;
  std::span<const TextureChoice::Entry> shares;  ///< Under `average`.
};

MaterialTraits traits_of(const Pigment& pigment);
MaterialTraits traits_of(std::span<const Layer> layers);
inline MaterialTraits traits_of(const Normal* normal) {
  return normal != nullptr ? normal->traits : MaterialTraits{};
}
inline MaterialTraits traits_of(const Texture* texture) { return texture->traits; }

/// These work out the rest from the pattern and the map, and store equal results once. A pigment without a
/// map gets its pattern's default colours.
Pigment make_pigment(Arena& arena, PigmentPattern patterned);
const Normal* make_normal(Arena& arena, Normal normal);
const Texture* make_texture(Arena& arena, const Patterned<const Texture*>& patterned);

/// The colours that a pattern has when none are written.
BlendMap<Pigment> default_colors(const Pattern& pattern);

/// What scenes from before version 3.11 mean by an upper layer: its filter acts as transmit.
Pigment with_filter_as_transmit(Arena& arena, const Pigment& pigment);

}  // namespace sdl
