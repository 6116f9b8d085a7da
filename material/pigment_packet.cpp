#include "material/blend_packet.h"
#include "material/packets.h"
#include "material/pattern.h"

namespace sdl {
namespace {

void add_entry(const Pigment& entry, const PointPacket& at, const Packet<float>& weights,
               Packet<Color>& sums) {
  const int count = at.count();
  if (entry.pattern == nullptr) {
    return compute(sums, count,
                   [&, color = entry.color](int lane) { return sums[lane] + color * weights[lane]; });
  }
  Packet<Color> colors;
  const LaneList used = LaneList::where(count, [&](int lane) { return weights[lane] != 0; });
  if (used.size() == count) {
    find_colors(entry, at, colors);
    return compute(sums, count, [&](int lane) { return sums[lane] + colors[lane] * weights[lane]; });
  }
  find_colors(entry, PointSubset(at, used).packet(), colors);
  for (int i = 0; i < used.size(); ++i) sums.set(used[i], sums[used[i]] + colors[i] * weights[used[i]]);
}

}  // namespace

[[gnu::flatten]] void find_colors(const Pigment& pigment, const PointPacket& at, Packet<Color>& colors) {
  const int count = at.count();
  if (pigment.pattern == nullptr) return fill(colors, count, pigment.color);
  const PigmentPattern& patterned = *pigment.pattern;
  const Pattern& pattern = patterned.pattern;
  if (count < fewest_lanes || patterned.traits.depth > deepest_packet_pattern || pattern.is<UvMapping>()) {
    for (int i = 0; i < count; ++i) colors.set(i, pattern_color(patterned, at.points[i], at.surface(i)));
    return;
  }
  Packet<Vec3> points;
  locate(pattern, at.points, count, points);
  const PointPacket inner{points, at.lanes, at.surfaces};
  if (const auto* const image = pattern.kind.as<ImageMap>()) {
    for (int i = 0; i < count; ++i) colors.set(i, image->color(points[i]));
    return;
  }
  fill(colors, count, {});
  if (pattern.is<Average>()) {
    for (const MapEntry<Pigment>& entry : patterned.map) {
      Packet<float> weights;
      fill(weights, count, entry.position);
      add_entry(entry.value, inner, weights, colors);
    }
    return compute(colors, count,
                   [&, scale = 1 / total_weight(patterned.map)](int i) { return colors[i] * scale; });
  }
  Packet<double> values;
  find_values(pattern, inner, values);
  BlendPacket(patterned.map, values, count).for_each_entry([&](int index, const Packet<float>& weights) {
    add_entry(patterned.map[index].value, inner, weights, colors);
  });
}

}  // namespace sdl
