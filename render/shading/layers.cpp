#include "render/shading/layers.h"

#include "render/shading/boundary.h"
#include "render/shading/optics.h"

namespace sdl {
namespace {

SDL_KERNEL [[gnu::noinline]] float film_thickness(const SceneView& scene, const Iridescence& irid,
                                                  const Vec3& point) {
  if (irid.turbulence == 0) return irid.thickness;
  const double swirl = turbulence(point, {.octaves = 5}, scene.settings.noise.generator);
  return irid.thickness * static_cast<float>(1 + irid.turbulence * (2 * swirl - 1));
}

/// The index of refraction beyond a `principled` surface, over that before it.
SDL_KERNEL double principled_eta(const Finish& finish, const Volumes& volumes, const Volume* volume) {
  if (finish.principled->transmits()) return relative_ior(volumes, volume, true);
  const Interior& interior = *volume->interior;
  const float own = finish.ior > 0 ? finish.ior : interior.has_ior ? interior.ior : Principled::usual_ior;
  return volumes.holds(volume) ? own : own / volumes.ior();
}

/// Bumps and smoothing can turn a normal away from the viewer, who would then see none of its facets.
SDL_KERNEL Vec3 turned_to_viewer(const Vec3& normal, const Vec3& view) {
  constexpr double least_cosine = 0.01;
  const double shortfall = least_cosine + dot(normal, view);
  return shortfall > 0 ? normalize(normal - shortfall * view) : normal;
}

}  // namespace

template <int N>
SDL_KERNEL [[gnu::flatten]] bool Layers<N>::add_stack(std::span<const Layer> stack, const PointPacket<N>& at,
                                                      const TextureSpace* space,
                                                      const Packet<float, N>& weights) {
  const LaneCount<N> count = surfaces_.count;
  const GlobalSettings& settings = setup_.scene.settings;
  const LitLayer<N>& top = lit.items[std::min(lit.count, capacity - 1)];
  Packet<Rgb, N> showing;
  Packet<float, N> strengths;  // 0 once a lane is done with the stack.
  for_each_lane(count, [&](int lane) {
    strengths.set(lane, weights[lane] != 0 ? 1 : 0);
    showing.set(lane, Rgb(strengths[lane]));
  });
  int lanes_left = at.count();
  for (const Layer& source : stack) {
    if (lit.count == capacity) {
      setup_.limits.note_if(N == 1, LimitLog::Limit::Layers);
      return false;
    }
    LitLayer<N>& layer = lit.items[lit.count++];
    Packet<Color, N> colors;
    if (N == 1 || lanes_left == at.count()) {
      evaluate(source, at, space, layer, colors);
    } else {
      Packet<float, N> own_strengths;
      at.lanes.gather(strengths, own_strengths);
      at.with_only(Lanes<N>::where(at.count(), [&](int i) { return own_strengths[i] != 0; }),
                   [&](const PointPacket<N>& seen) { evaluate(source, seen, space, layer, colors); });
    }
    settings.old_version
        ? compute(layer.opacities, count, [&](int lane) { return opacity(colors[lane], true); })
        : compute(layer.opacities, count, [&](int lane) { return opacity(colors[lane], false); });
    for_each_lane(count, [&](int lane) {
      const Color color = colors[lane];
      layer.pigments.set(lane, color.rgb);
      layer.showing.set(lane, showing[lane] * weights[lane]);
      showing.set(lane, showing[lane] * color.transmission());
    });
    if (source.finish->principled != nullptr)
      add_principled(layer, at, &source != &stack.back(), weights, showing);
    if (source.finish->use_alpha)
      compute(layer.alphas, count, [&](int lane) { return layer.opacities[lane]; });
    if (source.finish->fresnel != 0) {
      layer.eta = relative_ior(volumes_, surfaces_.look.volume, physical_);
      for (int lane = 0; lane < count; ++lane) {
        const double cosine = dot(surfaces_.directions[lane], (*layer.normals)[lane]);
        layer.opacities.set(lane, layer.opacities[lane] * layer.passing(cosine));
      }
    }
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
  const float amount = surfaces_.look.volume->interior->refraction;
  Packet<Rgb, N> trapped;
  compute(trapped, count, [&](int lane) {
    const float weight = weights[lane] * amount;
    return Rgb(strengths[lane] != 0 ? weight : 0);
  });
  tint_by_film(top, trapped);
  Branch<N>& branch = branch_about(transmissions, top.normals, 1, 0);
  for_each_lane(count, [&](int lane) {
    const float weight = weights[lane] * amount;
    branch.factors.set(lane, branch.factors[lane] + showing[lane] * weight);
    branch.weights.set(lane, std::max(branch.weights[lane], max_component(abs(showing[lane]))));
    branch.total_reflections.set(lane, branch.total_reflections[lane] + trapped[lane]);
    branch.clear_shares.set(lane, branch.clear_shares[lane] + strengths[lane] * weight);
  });
  return true;
}

template <int N>
SDL_KERNEL void Layers<N>::evaluate(const Layer& source, const PointPacket<N>& at, const TextureSpace* space,
                                    LitLayer<N>& layer, Packet<Color, N>& colors) const {
  const LaneCount<N> count = surfaces_.count;
  const Packet<Vec3, N>& plain = surfaces_.normals();
  layer.finish = source.finish;
  layer.normals = &plain;
  for (int lane = 0; source.finish->irid.amount != 0 && lane < count; ++lane)
    layer.film_thicknesses.set(lane,
                               film_thickness(setup_.scene, source.finish->irid, surfaces_.points[lane]));
  if (source.normal != nullptr) {
    perturb(*source.normal, at, space, layer.bumped_normals);
    at.lanes.spread_out(count, layer.bumped_normals, [&](int lane) { return plain[lane]; });
    layer.normals = &layer.bumped_normals;
  }
  if (source.pigment.pattern == nullptr) return fill(colors, count, source.pigment.color);
  SurfacePacket<N> bumped = at.surfaces;
  bumped.normals = layer.normals;
  find_colors(source.pigment, {at.points, at.lanes, bumped}, colors);
  at.lanes.spread_out(count, colors, [](int) { return Color{}; });
}

template <int N>
SDL_KERNEL [[gnu::noinline]] void Layers<N>::add_principled(LitLayer<N>& layer, const PointPacket<N>& at,
                                                            bool covers_layer,
                                                            const Packet<float, N>& weights,
                                                            Packet<Rgb, N>& showing) {
  const LaneCount<N> count = surfaces_.count;
  const Principled& principled = *layer.finish->principled;
  const double eta = principled_eta(*layer.finish, volumes_, surfaces_.look.volume);
  Packet<PrincipledAmounts, N> amounts;
  principled.find_amounts(at, amounts);
  at.lanes.spread_out(count, amounts, [](int) { return PrincipledAmounts{}; });
  for (int lane = 0; lane < count; ++lane)
    layer.bumped_normals.set(lane, turned_to_viewer((*layer.normals)[lane], surfaces_.directions[lane]));
  layer.normals = &layer.bumped_normals;

  Branch<N>* const mirrors = physical_ ? nullptr : &branch_about(reflections, layer.normals, 1, 0);
  for (int lane = 0; lane < count; ++lane) {
    const double cosine = -dot(layer.bumped_normals[lane], surfaces_.directions[lane]);
    const auto point = PrincipledPoint::of(layer.pigments[lane], amounts[lane], eta, cosine, covers_layer,
                                           *principled.albedos);
    layer.principled.set(lane, point);
    if (weights[lane] == 0) continue;
    const Rgb share = layer.share(lane) / weights[lane];
    showing.set(lane, showing[lane] + share * point.passed);
    if (physical_) continue;
    const PrincipledPoint::Simplified sharp = point.simplified();
    showing.set(lane, showing[lane] + share * sharp.refracted);
    mirrors->factors.set(lane, mirrors->factors[lane] + layer.share(lane) * sharp.mirror);
    mirrors->weights.set(lane, std::max(mirrors->weights[lane], max_component(share * sharp.mirror)));
  }
}

template <int N>
SDL_KERNEL [[gnu::noinline, gnu::flatten]] void Layers<N>::add_reflection(const LitLayer<N>& layer,
                                                                          const Packet<float, N>& weights,
                                                                          const Packet<float, N>& strengths,
                                                                          Packet<Rgb, N>& showing) {
  const LaneCount<N> count = surfaces_.count;
  Uniform<Reflection, N> reflection = layer.finish->reflection;
  Packet<double, N> cosines;
  compute(cosines, count, [&ways = surfaces_.directions, &normals = *layer.normals](int lane) {
    return -dot(ways[lane], normals[lane]);
  });
  Packet<Rgb, N> amounts;
  Packet<float, N> peaks;
  fill(amounts, count, reflection.max);
  fill(peaks, count, max_component(glm::max(reflection.min, reflection.max)));
  if (reflection.min != reflection.max) {
    Packet<float, N> grazing;
    if (reflection.fresnel) {
      const double eta = relative_ior(volumes_, surfaces_.look.volume, physical_);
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
  if (layer.finish->use_alpha)
    compute(amounts, count, [&](int lane) { return amounts[lane] * layer.alphas[lane]; });
  if (layer.finish->conserve_energy)
    compute(showing, count, [&](int lane) { return showing[lane] * glm::min(1.0F - amounts[lane], 1.0F); });
  tint_by_film(layer, amounts);

  Branch<N>& branch = branch_about(reflections, layer.normals, reflection.exponent, reflection.fuzz);
  for_each_lane(count, [&](int lane) {
    const float weight = weights[lane];
    branch.factors.set(lane, branch.factors[lane] + amounts[lane] * (strengths[lane] != 0 ? weight : 0));
    branch.weights.set(lane, std::max(branch.weights[lane], peaks[lane] * strengths[lane]));
  });
}

template <int N>
SDL_KERNEL void Layers<N>::tint_by_film(const LitLayer<N>& layer, Packet<Rgb, N>& mirrored) const {
  for (int lane = 0; layer.finish->irid.amount != 0 && lane < surfaces_.count; ++lane) {
    const double cosine = dot(surfaces_.directions[lane], (*layer.normals)[lane]);
    mirrored.set(lane, mirrored[lane] * layer.iridescence(setup_.scene, lane, cosine, cosine));
  }
}

template <int N>
SDL_KERNEL Branch<N>& Layers<N>::branch_about(List<Branch<N>>& list, const Packet<Vec3, N>* normals,
                                              float exponent, float fuzz) const {
  const LaneCount<N> count = surfaces_.count;
  for (Branch<N>& branch : list.all()) {
    const auto differs = [&, &own = *branch.normals](int lane) {
      return length_squared(own[lane] - (*normals)[lane]) != 0;
    };
    if (branch.exponent == exponent && branch.fuzz == fuzz &&
        (branch.normals == normals || count_lanes(count, differs) == 0))
      return branch;
  }
  Branch<N>& branch = list.items[list.count++];
  branch.normals = normals;
  branch.exponent = exponent;
  branch.fuzz = fuzz;
  fill(branch.factors, count, Rgb(0));
  fill(branch.weights, count, 0);
  if (&list == &transmissions) {
    fill(branch.total_reflections, count, Rgb(0));
    fill(branch.clear_shares, count, 0);
  }
  return branch;
}

template class Layers<1>;
template class Layers<packet_size>;

}  // namespace sdl
