#include "core/memory/arena.h"
#include "material/pattern.h"

namespace sdl {
namespace {

constexpr MapEntry<Pigment> at(float position, float red, float green, float blue) {
  return {position, {{{red, green, blue}}}};
}

// clang-format off
const MapEntry<Pigment> greys[] = {at(0, 0, 0, 0), at(1, 1, 1, 1)};
const MapEntry<Pigment> bozo_colors[] = {
    at(0.4F, 1, 1, 1), at(0.4F, 0, 1, 0), at(0.6F, 0, 1, 0), at(0.6F, 0, 0, 1), at(0.8F, 0, 0, 1), at(0.8F, 1, 0, 0)};
const MapEntry<Pigment> wood_colors[] = {at(0.6F, 0.666F, 0.312F, 0.2F), at(0.6F, 0.4F, 0.1333F, 0.066F)};
const MapEntry<Pigment> marble_colors[] = {at(0, 0.9F, 0.8F, 0.8F), at(0.9F, 0.9F, 0.08F, 0.08F), at(0.9F, 0, 0, 0)};
const MapEntry<Pigment> agate_colors[] = {
    at(0, 1, 1, 1), at(0.5F, 0.95F, 0.75F, 0.5F), at(0.5F, 0.9F, 0.7F, 0.5F), at(0.6F, 0.9F, 0.7F, 0.4F),
    at(0.6F, 1, 0.7F, 0.4F), at(1, 0.6F, 0.3F, 0)};
const MapEntry<Pigment> radial_colors[] = {at(0, 0, 1, 1), at(0.333F, 1, 1, 0), at(0.666F, 1, 0, 1), at(1, 0, 1, 1)};
const MapEntry<Pigment> mandel_colors[] = {
    at(0.001F, 0, 0, 0), at(0.001F, 0, 1, 1), at(0.012F, 1, 1, 0), at(0.015F, 1, 0, 1), at(0.1F, 0, 1, 1)};
const MapEntry<Pigment> brick_colors[] = {at(0, 0.5F, 0.5F, 0.5F), at(1, 0.6F, 0.15F, 0.15F)};
const MapEntry<Pigment> short_list_colors[] = {at(0, 0, 0, 1), at(1, 0, 1, 0), at(2, 1, 0, 0)};
const MapEntry<Pigment> long_list_colors[] = {
    at(0, 1, 0, 0), at(1, 0, 1, 0), at(2, 0, 0, 1), at(3, 1, 1, 0), at(4, 0, 1, 1), at(5, 1, 0, 1)};
// clang-format on

bool is_plain_mandel(const FractalPattern* fractal) {
  return fractal != nullptr && fractal->formula == FractalPattern::Formula::Power && !fractal->is_julia &&
         fractal->exponent == 2;
}

}  // namespace

BlendMap<Pigment> default_colors(const Pattern& pattern) {
  if (pattern.is<Bozo>()) return bozo_colors;
  if (pattern.is<Wood>()) return wood_colors;
  if (pattern.is<Marble>()) return marble_colors;
  if (pattern.is<Agate>()) return agate_colors;
  if (pattern.is<Radial>()) return radial_colors;
  if (pattern.is<Brick>()) return brick_colors;
  if (is_plain_mandel(pattern.kind.as<FractalPattern>())) return mandel_colors;
  const std::size_t size = pattern.list_size();
  if (size == 0) return greys;
  return {size <= std::size(short_list_colors) ? short_list_colors : long_list_colors, size};
}

MaterialTraits traits_of(const Pigment& pigment) {
  if (pigment.pattern != nullptr) return pigment.pattern->traits;
  return {.opaque = pigment.color.filter == 0 && pigment.color.transmit == 0};
}

Pigment make_pigment(Arena& arena, PigmentPattern patterned) {
  patterned.has_default_colors = patterned.has_default_colors || patterned.map.empty();
  if (patterned.has_default_colors) patterned.map = default_colors(patterned.pattern);
  patterned.find_traits();
  return {.pattern = arena.intern(patterned)};
}

Pigment transformed(Arena& arena, const Pigment& pigment, const Transform& transform) {
  Pigment result = pigment;
  const PigmentPattern*& kept = pigment.pattern != nullptr ? result.pattern : result.leftovers;
  PigmentPattern moved = kept != nullptr ? *kept : PigmentPattern{};
  moved.pattern.placement.add(transform.inverse());
  kept = arena.intern(moved);
  return result;
}

Pigment with_filter_as_transmit(Arena& arena, const Pigment& pigment) {
  if (traits_of(pigment).opaque) return pigment;
  if (pigment.pattern == nullptr)
    return {{pigment.color.rgb, 0, pigment.color.filter + pigment.color.transmit}};
  PigmentPattern changed = *pigment.pattern;
  std::vector<MapEntry<Pigment>> entries(changed.map.begin(), changed.map.end());
  for (MapEntry<Pigment>& entry : entries) entry.value = with_filter_as_transmit(arena, entry.value);
  changed.map = arena.intern_list(std::move(entries));
  return make_pigment(arena, changed);
}

namespace {

/// The colours of a map's entry, in the lanes that have a weight. The others are black.
template <int N>
SDL_KERNEL [[gnu::noinline]] Packet<Color, N> colors_where(const Pigment& entry, const PointPacket<N>& at,
                                                           const Packet<float, N> weights) {
  const auto used = Lanes<N>::where(at.count(), [&](int i) { return weights[i] != 0; });
  Packet<Color, N> colors;
  if (used.empty()) {
    fill(colors, at.count(), {});
    return colors;
  }
  at.with_only(used, [&](const PointPacket<N>& some) { find_colors(entry, some, colors); });
  used.spread_out(at.count(), colors, [](int) { return Color{}; });
  return colors;
}

/// For a map with a `blend_mode`.
template <int N>
SDL_KERNEL [[gnu::noinline]] Packet<Color, N> specially_blended(const PigmentPattern& patterned,
                                                                const PointPacket<N>& located) {
  ColorBlending::Sum sums[N];
  patterned.for_each_entry(located, [&](const Pigment& entry, const Packet<float, N>& weights) {
    const Packet<Color, N> own = colors_where(entry, located, weights);
    for (int i = 0; i < located.count(); ++i) {
      if (weights[i] != 0) patterned.blending.add(sums[i], own[i], weights[i]);
    }
  });
  Packet<Color, N> colors;
  for (int i = 0; i < located.count(); ++i) colors.set(i, patterned.blending.result(sums[i]));
  return colors;
}

/// For a map of plain colours. Where the lanes reach many entries, each is quicker to look up its own two.
template <int N>
SDL_KERNEL void blend_plain_colors(const PigmentPattern& patterned, const PointPacket<N>& located,
                                   Packet<Color, N>& colors) {
  const LaneCount<N> count = located.count();
  const BlendMap<Pigment> map = patterned.map;
  Packet<double, N> values;
  patterned.pattern.find_values(located, values);
  const Blend<N> blend(map, values, count);
  if (N > 1 && blend.last() - blend.first() < 8) {
    fill(colors, count, {});
    for (int index = blend.first(); index <= blend.last(); ++index) {
      const Color& color = map[index].value.color;
      if (color.rgb == Rgb(0) && color.filter == 0 && color.transmit == 0) continue;
      compute(colors, count,
              [&, index, r = color.rgb.r, g = color.rgb.g, b = color.rgb.b, filter = color.filter,
               transmit = color.transmit](int i) {
                return colors[i] + Color{{r, g, b}, filter, transmit} * blend.weight(index, i);
              });
    }
    return;
  }
  for (int i = 0; i < count; ++i) {
    const float share = blend.toward_high[i];
    const int low = blend.lows[i];
    colors.set(i, map[low].value.color * (1 - share) + map[low + (share != 0 ? 1 : 0)].value.color * share);
  }
}

/// Gathers the weights of a map's entries that hold the same pattern, so that it is evaluated once.
template <int N>
class NestedPigments {
 public:
  /// False if there is no room.
  SDL_KERNEL bool add(const Pigment& entry, const Packet<float, N>& weights, LaneCount<N> count) {
    int slot = 0;
    while (slot < size_ && entries_[slot]->pattern != entry.pattern) ++slot;
    if (slot == capacity) return false;
    if (slot == size_) fill(weights_[size_++], count, 0);
    entries_[slot] = &entry;
    compute(weights_[slot], count, [&, &sums = weights_[slot]](int i) { return sums[i] + weights[i]; });
    return true;
  }

  template <class Use>
  SDL_KERNEL void for_each(Use use) const {
    for (int slot = 0; slot < size_; ++slot) use(*entries_[slot], weights_[slot]);
  }

 private:
  static constexpr int capacity = N == 1 ? 2 : 6;

  int size_ = 0;
  const Pigment* entries_[capacity];
  Packet<float, N> weights_[capacity];
};

template <int N>
SDL_KERNEL [[gnu::noinline, gnu::flatten]] Packet<Color, N> pattern_colors(const PigmentPattern& patterned,
                                                                           const PointPacket<N>& at) {
  const LaneCount<N> count = at.count();
  Packet<Vec3, N> points;
  Packet<Color, N> colors;
  patterned.pattern.locate(at, points);
  if (const auto* const image = patterned.pattern.kind.as<ImageMap>()) {
    for (int i = 0; i < count; ++i) colors.set(i, image->color(points[i]));
    return colors;
  }
  const PointPacket<N> inner = at.moved_to(points);
  if (const auto* const computed = patterned.pattern.kind.as<UserDefinedColor>()) {
    computed->find_colors(inner, colors);
    return colors;
  }
  if (patterned.blending.mode != ColorBlending::Mode::Working) return specially_blended(patterned, inner);
  constexpr int of_plain_colors = 2;
  if (patterned.traits.depth == of_plain_colors && !patterned.pattern.is<Average>() &&
      !patterned.pattern.is<UvMapping>()) {
    blend_plain_colors(patterned, inner, colors);
    return colors;
  }
  fill(colors, count, {});
  const auto add_nested = [&](const Pigment& entry, const Packet<float, N>& weights) {
    const Packet<Color, N> own = colors_where(entry, inner, weights);
    compute(colors, count, [&](int i) { return colors[i] + own[i] * weights[i]; });
  };
  NestedPigments<N> nested;
  patterned.for_each_entry(inner, [&](const Pigment& entry, const Packet<float, N>& weights) {
    if (entry.pattern == nullptr)
      return compute(colors, count,
                     [&, color = entry.color](int i) { return colors[i] + color * weights[i]; });
    if (!nested.add(entry, weights, count)) add_nested(entry, weights);
  });
  nested.for_each(add_nested);
  return colors;
}

}  // namespace

template <int N>
SDL_KERNEL [[gnu::flatten]] void find_colors(const Pigment& pigment, const PointPacket<N>& at,
                                             Packet<Color, N>& colors) {
  if (pigment.pattern == nullptr) return fill(colors, at.count(), pigment.color);
  if (N > 1 && goes_point_by_point(at, pigment.pattern->traits)) {
    for (int i = 0; i < at.count(); ++i) colors.set(i, pigment.at(at.points[i], at.surface(i)));
    return;
  }
  const Packet<Color, N> found = pattern_colors(*pigment.pattern, at);
  compute(colors, at.count(), [&](int i) { return found[i]; });
}

template void find_colors(const Pigment&, const PointPacket<1>&, Packet<Color, 1>&);
template void find_colors(const Pigment&, const PointPacket<packet_size>&, Packet<Color>&);

SDL_KERNEL [[gnu::noinline, gnu::flatten]] Color pattern_color(const PigmentPattern& patterned,
                                                               const Vec3& point,
                                                               const SurfaceInfo& surface) {
  Packet<Color, 1> color;
  at_one_point(point, surface, [&](const PointPacket<1>& at) { color = pattern_colors(patterned, at); });
  return color[0];
}

SDL_KERNEL Color color_at(const Pigment& pigment, const Vec3& point) {
  return pigment.at(point, {.point = point, .uv = point});
}

}  // namespace sdl
