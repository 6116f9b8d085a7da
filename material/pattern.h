#pragma once

#include "material/blend_map.h"
#include "material/color_blending.h"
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

  /// Takes points through the transformations, warps and turbulence; under `uv_mapping`, to their (u, v, 0).
  template <int N>
  SDL_KERNEL void locate(const PointPacket<N>& outer, Packet<Vec3, N>& inner) const {
    if (is<UvMapping>()) {
      for (int i = 0; i < outer.count(); ++i) inner.set(i, {outer.surface(i).uv, 0});
      return;
    }
    placement.apply(outer.points, outer.count(), inner);
    if (stirs_points()) settings.turbulence.apply(inner, outer.count());
  }

  /// The values at located points, after frequency, phase and wave.
  template <int N>
  SDL_LARGE_KERNEL void find_values(const PointPacket<N>& at, Packet<double, N>& values) const;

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

  /// Calls `use(entry, weights)` for each entry of the map that counts at any of the located points.
  template <int N, class Use>
  SDL_KERNEL void for_each_entry(const PointPacket<N>& at, Use use) const {
    const LaneCount<N> count = at.count();
    Packet<float, N> weights;
    Packet<double, N> values;
    if (pattern.is<Average>() || pattern.is<UvMapping>()) {
      const float scale = pattern.is<Average>() ? 1 / total_weight(map) : 0;
      for (const MapEntry<Entry>& entry : map) {
        fill(weights, count, pattern.is<Average>() ? entry.position * scale : 1);
        if (weights[0] != 0) use(entry.value, weights);
      }
      return;
    }
    if (!std::is_same_v<Entry, const Texture*> || !pattern.is<MaterialMap>()) {
      pattern.find_values(at, values);
      return Blend<N>(map, values, count).for_each_entry([&](int index, const Packet<float, N>& shares) {
        use(map[index].value, shares);
      });
    }
    const auto* const image = pattern.kind.as<MaterialMap>();
    for (int i = 0; i < count; ++i) values.set(i, image->pick(at.points[i], map.size()));
    const Interval picked = extent_of(values, count);
    for (auto index = static_cast<int>(picked.from); index <= picked.to; ++index) {
      compute(weights, count, [&](int i) { return values[i] == index ? 1.0F : 0.0F; });
      if (count_lanes(count, [&](int i) { return weights[i] != 0; }) > 0) use(map[index].value, weights);
    }
  }

  void find_traits() {
    MaterialTraits contents;
    for (const MapEntry<Entry>& entry : map) contents.include(traits_of(entry.value));
    traits = pattern.traits_around(contents);
  }
};

struct PigmentPattern : Patterned<Pigment> {
  bool has_default_colors = false;
  ColorBlending blending;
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
};

/// Calls `visit(layers, at, space, weights)` for each stack of layers that shows at any of the points.
/// Weights go by the surface's lanes, are 0 for those that `at` leaves out, and add up to the given ones.
template <int N, class Visit>
SDL_LARGE_KERNEL void for_each_stack(const Texture& texture, const PointPacket<N>& at,
                                     const TextureSpace* space, const Packet<float, N>& weights,
                                     Visit& visit) {
  if (texture.pattern == nullptr) return visit(texture.layers, at, space, weights);
  Packet<Vec3, N> points;
  texture.pattern->pattern.locate(at, points);
  const PointPacket<N> inner = at.moved_to(points);
  const TextureSpace inner_space{&texture.pattern->pattern_from_outer, space, true};
  texture.pattern->for_each_entry(inner, [&](const Texture* entry, const Packet<float, N>& shares) {
    const auto used = Lanes<N>::where(at.count(), [&](int i) { return shares[i] != 0; });
    Packet<float, N> own;
    fill(own, at.surfaces.count, 0);
    for (const int i : used) own.set(at.lanes[i], weights[at.lanes[i]] * shares[i]);
    inner.with_only(
        used, [&](const PointPacket<N>& some) { for_each_stack(*entry, some, &inner_space, own, visit); });
  });
}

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
