#include "render/classic/packets/layers.h"

#include "material/blend_packet.h"
#include "material/pattern.h"
#include "render/classic/layers.h"
#include "render/optics.h"

namespace sdl::classic {
namespace {

bool fit_packets(std::span<const Layer> layers) {
  return std::none_of(layers.begin(), layers.end(),
                      [](const Layer& layer) { return layer.finish->irid.amount != 0; });
}

/// Puts results for some lanes in their places, and `rest` in the others.
template <class T, class Rest>
void spread_out(const LaneList& lanes, int count, Packet<T>& values, Rest rest) {
  if (lanes.size() == count) return;
  Packet<T> compact;
  compute(compact, lanes.size(), [&](int index) { return values[index]; });
  compute(values, count, rest);
  lanes.scatter(compact, values);
}

}  // namespace

bool LayerPackets::cover(const Appearance& look) {
  const Texture& texture = *look.outside.texture;
  return look.inside.texture == nullptr && !look.shape_has_textures && look.cutaway == nullptr &&
         texture.traits.depth <= deepest_packet_pattern && fit_packets(texture.layers);
}

[[gnu::flatten]] bool LayerPackets::find() {
  const Appearance& look = surfaces_.look;
  const int count = surfaces_.count;
  const Transform* const transform = look.uv_mapping ? nullptr : look.outside.texture_from_world;
  Packet<Vec3> moved;
  if (look.uv_mapping) {
    compute(moved, count, [&uv = surfaces_.uv](int lane) { return Vec3(uv[lane], 0); });
  } else if (transform != nullptr) {
    compute(moved, count,
            [&points = surfaces_.points, own = *transform](int lane) { return own.point(points[lane]); });
  }
  const LaneList all = LaneList::first(count);
  const PointPacket at{look.uv_mapping || transform != nullptr ? moved : surfaces_.points,
                       all,
                       {&surfaces_.points, &surfaces_.normals(), &surfaces_.directions,
                        look.needs_uv ? &surfaces_.uv : nullptr}};
  const TexturePoint::Space space{transform, nullptr};
  Packet<float> weights;
  fill(weights, count, 1);
  return add_texture(*look.outside.texture, at, transform != nullptr ? &space : nullptr, weights);
}

[[gnu::noinline]] bool LayerPackets::add_texture(const Texture& texture, const PointPacket& at,
                                                 const TexturePoint::Space* space,
                                                 const Packet<float>& weights) {
  if (texture.pattern == nullptr) return add_stack(texture.layers, at, space, weights);
  const TexturePattern& patterned = *texture.pattern;
  const Pattern& pattern = patterned.pattern;
  const int count = at.count();
  Packet<Vec3> points;
  if (pattern.is<UvMapping>()) {
    for (int i = 0; i < count; ++i) points.set(i, {at.surface(i).uv, 0});
  } else {
    locate(pattern, at.points, count, points);
  }
  const PointPacket inner{points, at.lanes, at.surfaces};
  const TexturePoint::Space inner_space{&patterned.pattern_from_outer, space, true};

  bool fits = true;
  const auto add_entry = [&](int index, const Packet<float>& shares) {
    const LaneList used = LaneList::where(count, [&](int i) { return shares[i] != 0; });
    if (used.empty() || !fits) return;
    Packet<float> own;
    fill(own, surfaces_.count, 0);
    for (const int i : used) own.set(at.lanes[i], weights[at.lanes[i]] * shares[i]);
    fits = add_texture(*patterned.map[index].value, PointSubset(inner, used).packet(), &inner_space, own);
  };
  Packet<double> values;
  if (pattern.is<Average>() || pattern.is<UvMapping>()) {
    for (std::size_t index = 0; index < patterned.map.size(); ++index) {
      Packet<float> shares;
      fill(shares, count, pattern.is<Average>() ? patterned.shares[index].weight : 1);
      add_entry(index, shares);
    }
  } else if (const auto* const image = pattern.kind.as<MaterialMap>()) {
    for (int i = 0; i < count; ++i) values.set(i, image->pick(points[i], patterned.map.size()));
    const Interval picked = extent_of(values, count);
    for (auto index = static_cast<int>(picked.from); index <= picked.to; ++index) {
      Packet<float> shares;
      compute(shares, count, [&](int i) { return values[i] == index ? 1.0F : 0.0F; });
      add_entry(index, shares);
    }
  } else {
    find_values(pattern, inner, values);
    BlendPacket(patterned.map, values, count).for_each_entry(add_entry);
  }
  return fits;
}

[[gnu::noinline, gnu::flatten]] bool LayerPackets::add_stack(std::span<const Layer> stack,
                                                             const PointPacket& at,
                                                             const TexturePoint::Space* space,
                                                             const Packet<float>& weights) {
  if (!fit_packets(stack)) return false;
  const int count = surfaces_.count;
  const GlobalSettings& settings = shared_.scene.settings;
  const LayerPacket& top = lit.items[std::min(lit.count, capacity - 1)];
  Packet<Rgb> showing;
  Packet<float> strengths;  // 0 once a lane is done with the stack.
  for_each_lane(count, [&](int lane) {
    strengths.set(lane, weights[lane] != 0 ? 1 : 0);
    showing.set(lane, Rgb(strengths[lane]));
  });
  int lanes_left = at.count();
  for (const Layer& source : stack) {
    if (lit.count == capacity) return false;
    LayerPacket& layer = lit.items[lit.count++];
    Packet<Color> colors;
    if (lanes_left == at.count()) {
      evaluate(source, at, space, layer, colors);
    } else {
      const LaneList seen = LaneList::where(at.count(), [&](int i) { return strengths[at.lanes[i]] != 0; });
      evaluate(source, PointSubset(at, seen).packet(), space, layer, colors);
    }
    for_each_lane(count, [&, old_version = settings.old_version](int lane) {
      const Color color = colors[lane];
      layer.pigments.set(lane, color.rgb);
      layer.opacities.set(lane, opacity(color, old_version));
      layer.showing.set(lane, showing[lane] * weights[lane]);
      showing.set(lane, showing[lane] * color.transmission());
    });
    if (source.finish->reflection.any()) add_reflection(layer, weights, strengths, showing);
    for_each_lane(count, [&, least = settings.adc_bailout](int lane) {
      const float strength = std::min(1.0F, std::abs(grey(showing[lane])));
      strengths.set(lane, strength > least ? strength : 0);
      showing.set(lane, pick(strength > least, showing[lane], Rgb(0)));
    });
    lanes_left = count_lanes(count, [&](int lane) { return strengths[lane] != 0; });
    if (lanes_left == 0) return true;
  }
  if (stack.empty()) return true;
  BranchPacket& branch = branch_about(transmissions, top.normals, 1);
  const float amount = refraction_amount(surfaces_.look.volume);
  for_each_lane(count, [&](int lane) {
    const float weight = weights[lane] * amount;
    branch.factors.set(lane, branch.factors[lane] + showing[lane] * weight);
    branch.weights.set(lane, std::max(branch.weights[lane], max_component(abs(showing[lane]))));
    branch.total_reflections.set(lane, branch.total_reflections[lane] + (strengths[lane] != 0 ? weight : 0));
    branch.clear_shares.set(lane, branch.clear_shares[lane] + strengths[lane] * weight);
  });
  return true;
}

void LayerPackets::evaluate(const Layer& source, const PointPacket& at, const TexturePoint::Space* space,
                            LayerPacket& layer, Packet<Color>& colors) const {
  const Packet<Vec3>& plain = surfaces_.normals();
  layer.finish = source.finish;
  layer.normals = &plain;
  if (source.normal != nullptr) {
    perturb(*source.normal, at, space, layer.bumped_normals);
    spread_out(at.lanes, surfaces_.count, layer.bumped_normals, [&](int lane) { return plain[lane]; });
    layer.normals = &layer.bumped_normals;
  }
  if (source.pigment.pattern == nullptr) return fill(colors, surfaces_.count, source.pigment.color);
  PointPacket bumped = at;
  bumped.surfaces.normals = layer.normals;
  find_colors(source.pigment, bumped, colors);
  spread_out(at.lanes, surfaces_.count, colors, [](int) { return Color{}; });
}

[[gnu::noinline, gnu::flatten]] void LayerPackets::add_reflection(const LayerPacket& layer,
                                                                  const Packet<float>& weights,
                                                                  const Packet<float>& strengths,
                                                                  Packet<Rgb>& showing) {
  const int count = surfaces_.count;
  const Reflection reflection = layer.finish->reflection;
  Packet<double> cosines;
  compute(cosines, count, [&ways = surfaces_.directions, &normals = *layer.normals](int lane) {
    return -dot(ways[lane], normals[lane]);
  });
  Packet<Rgb> amounts;
  Packet<float> peaks;
  fill(amounts, count, reflection.max);
  fill(peaks, count, max_component(glm::max(reflection.min, reflection.max)));
  if (reflection.min != reflection.max) {
    Packet<float> grazing;
    if (reflection.fresnel) {
      const double eta = relative_ior(*surfaces_.lineage.from.volumes, surfaces_.look.volume);
      compute(grazing, count, [&](int lane) { return fresnel_reflectance(std::abs(cosines[lane]), eta); });
    } else {
      compute(grazing, count, [&](int lane) { return std::max(0.0, 1 - cosines[lane]); });
      reflection.falloff == 0 ? fill(grazing, count, 1) : raise(grazing, count, reflection.falloff);
    }
    compute(amounts, count,
            [&](int lane) { return glm::mix(reflection.min, reflection.max, grazing[lane]); });
    if (reflection.fresnel) compute(peaks, count, [&](int lane) { return max_component(amounts[lane]); });
  }
  if (reflection.metallic != 0) {
    compute(amounts, count, [&](int lane) {
      return amounts[lane] * metallic_tint(layer.pigments[lane], reflection.metallic, cosines[lane]);
    });
  }
  if (layer.finish->conserve_energy)
    compute(showing, count, [&](int lane) { return showing[lane] * glm::min(1.0F - amounts[lane], 1.0F); });

  BranchPacket& branch = branch_about(reflections, layer.normals, reflection.exponent);
  for_each_lane(count, [&](int lane) {
    const float weight = weights[lane];
    branch.factors.set(lane, branch.factors[lane] + amounts[lane] * (strengths[lane] != 0 ? weight : 0));
    branch.weights.set(lane, std::max(branch.weights[lane], peaks[lane] * strengths[lane]));
  });
}

BranchPacket& LayerPackets::branch_about(List<BranchPacket>& list, const Packet<Vec3>* normals,
                                         float exponent) const {
  const int count = surfaces_.count;
  for (BranchPacket& branch : list.all()) {
    const auto differs = [&, &own = *branch.normals](int lane) {
      return length_squared(own[lane] - (*normals)[lane]) != 0;
    };
    if (branch.exponent == exponent && (branch.normals == normals || count_lanes(count, differs) == 0))
      return branch;
  }
  BranchPacket& branch = list.items[list.count++];
  branch.normals = normals;
  branch.exponent = exponent;
  fill(branch.factors, count, Rgb(0));
  for (Packet<float>* part : {&branch.weights, &branch.total_reflections, &branch.clear_shares})
    fill(*part, count, 0);
  return branch;
}

}  // namespace sdl::classic
