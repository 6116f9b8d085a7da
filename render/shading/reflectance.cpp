#include "render/shading/reflectance.h"

#include "render/shading/optics.h"

namespace sdl {
namespace {

/// Phong and specular highlights. False if no lane has any.
template <int N>
SDL_KERNEL bool find_glosses(const Reflectance<N>& all, const LitLayer<N>& layer,
                             const Packet<Vec3, N>& toward, const Packet<float, N>& in_front,
                             Packet<float, N>& glosses) {
  const LaneCount<N> count = all.count;
  const Finish& finish = *layer.finish;
  const Packet<Vec3, N>& normals = *layer.normals;
  const Packet<Vec3, N>& views = all.views;
  bool any = false;
  const auto add_highlight = [&](float strength, float exponent, auto cosine_at) {
    Packet<double, N> cosines;
    Packet<float, N> powers;
    for_each_lane(count, [&](int lane) {
      const double cosine = cosine_at(lane);
      cosines.set(lane, cosine);
      powers.set(lane, (in_highlight(cosine, exponent) ? static_cast<float>(cosine) : 0) * in_front[lane]);
    });
    if (count_lanes(count, [&](int lane) { return powers[lane] != 0; }) == 0) return;
    // Single precision cannot tell a cosine from 1 finely enough for a larger exponent.
    if (exponent > 2000) {
      for (int lane = 0; lane < count; ++lane)
        powers.set(lane, powers[lane] != 0 ? static_cast<float>(std::pow(cosines[lane], exponent)) : 0);
    } else {
      raise(powers, count, exponent);
    }
    if (!any) fill(glosses, count, 0);
    any = true;
    compute(glosses, count, [&](int lane) { return glosses[lane] + strength * powers[lane]; });
  };
  if (finish.phong != 0) {
    add_highlight(finish.phong, finish.phong_size,
                  [&](int lane) { return dot(mirrored(views[lane], normals[lane]), toward[lane]); });
  }
  if (finish.specular != 0) {
    add_highlight(finish.specular, 1 / finish.roughness, [&](int lane) {
      const Vec3 half = toward[lane] - views[lane];
      return dot(half, normals[lane]) / length(half);
    });
  }
  if (any) compute(glosses, count, [&](int lane) { return std::max(0.0F, glosses[lane]); });
  for (int lane = 0; any && (finish.fresnel != 0 || finish.use_alpha) && lane < count; ++lane) {
    const double facet_cosine = length(toward[lane] - views[lane]) / 2;
    glosses.set(lane, glosses[lane] * layer.highlight_share(lane, facet_cosine));
  }
  return any;
}

template <int N>
SDL_KERNEL [[gnu::noinline]] void add_principled_light(const Reflectance<N>& all, const LitLayer<N>& layer,
                                                       const Packet<Vec3, N>& toward, bool shines,
                                                       Packet<Rgb, N>& reflected) {
  for (int lane = 0; lane < all.count; ++lane) {
    const Vec3 normal = (*layer.normals)[lane];
    const auto cosine = static_cast<float>(dot(normal, toward[lane]));
    if (cosine <= 0 && !all.double_illuminate) continue;
    const PrincipledPoint point = layer.principled[lane];
    const Rgb gloss =
        shines ? point.highlights(normal, -all.views[lane], toward[lane], all.least_alpha) : Rgb(0);
    reflected.set(lane, reflected[lane] + layer.share(lane) * (point.diffuse * std::abs(cosine) + gloss));
  }
}

}  // namespace

template <int N>
SDL_KERNEL [[gnu::flatten]] void Reflectance<N>::find(const Packet<Vec3, N>& toward,
                                                      const Packet<float, N>& reaches, bool shines,
                                                      Packet<std::uint64_t, N>& randoms,
                                                      Packet<Rgb, N>& reflected) const {
  fill(reflected, count, Rgb(0));
  for (const LitLayer<N>& layer : layers) {
    const Finish& finish = *layer.finish;
    if (finish.principled != nullptr) {
      add_principled_light(*this, layer, toward, shines, reflected);
      continue;
    }
    const bool is_translucent = has_subsurface && finish.subsurface;
    const float front = is_translucent ? 0 : finish.diffuse;
    const float back = is_translucent ? 0 : finish.diffuse_back;
    const Packet<Vec3, N>& normals = *layer.normals;
    Packet<double, N> cosines;
    Packet<float, N> amounts;
    Packet<float, N> in_front;
    for_each_lane(count, [&, least = double_illuminate ? -infinity : 1e-10](int lane) {
      const double cosine = dot(normals[lane], toward[lane]);
      cosines.set(lane, cosine);
      amounts.set(lane, static_cast<float>(std::abs(cosine)));
      in_front.set(lane, cosine < least ? 0 : 1);
    });
    if (back == 0 && count_lanes(count, [&](int lane) { return in_front[lane] != 0; }) == 0) continue;

    if (finish.brilliance == 0) fill(amounts, count, 1);
    if (finish.brilliance != 1) raise(amounts, count, finish.brilliance);
    compute(amounts, count, [&, front, back](int lane) {
      return amounts[lane] * ((in_front[lane] != 0 ? front : back) * layer.opacities[lane]);
    });
    for (int lane = 0; finish.fresnel != 0 && lane < count; ++lane)
      amounts.set(lane, amounts[lane] * layer.passing(cosines[lane]));
    for (int lane = 0; finish.crand > 0 && lane < count; ++lane) {
      if (reaches[lane] == 0 || is_black(layer.showing[lane]) || (in_front[lane] == 0 && back == 0)) continue;
      Random random = Random::at(randoms[lane]);
      amounts.set(lane, amounts[lane] - finish.crand * static_cast<float>(random.uniform()));
      randoms.set(lane, random.state());
    }

    Packet<float, N> glosses;
    Packet<Rgb, N> filmed;
    for (int lane = 0; finish.irid.amount != 0 && lane < count; ++lane) {
      filmed.set(lane, layer.showing[lane] *
                           layer.iridescence(scene, lane, cosines[lane], dot(views[lane], normals[lane])));
    }
    const auto add = [&, &showing = finish.irid.amount != 0 ? filmed : layer.showing](auto color_of) {
      compute(reflected, count, [&](int lane) {
        return reflected[lane] + color_of(lane, amounts[lane] * layer.pigments[lane]) * showing[lane];
      });
    };
    if (!shines || !find_glosses(*this, layer, toward, in_front, glosses)) {
      add([](int, const Rgb& body) { return body; });
    } else if (finish.metallic == 0) {
      add([&](int lane, const Rgb& body) { return body + glosses[lane]; });
    } else {
      add([&, metallic = finish.metallic](int lane, const Rgb& body) {
        return body + glosses[lane] * metallic_tint(layer.pigments[lane], metallic, cosines[lane]);
      });
    }
  }
}

template struct Reflectance<1>;
template struct Reflectance<packet_size>;

}  // namespace sdl
