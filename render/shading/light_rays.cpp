#include "render/shading/light_rays.h"

#include <optional>

#include "core/math/power.h"

namespace sdl {
namespace {

/// Above this, a power needs double precision.
constexpr double tightest_in_floats = 2000;

/// Rises from 0 at `outer` to 1 at `inner`.
SDL_KERNEL double soft_edge(double value, double outer, double inner) {
  const double eased = ease((value - outer) / (inner - outer));
  return value >= inner ? 1 : value < outer ? 0 : eased;
}

/// A beam's share is `edge` times `base` to the power of its tightness.
struct BeamPlace {
  double edge;
  double base;
};

/// Calls `use(place_of)` with the formula of a light's beam.
template <class Use>
SDL_KERNEL auto with_beam(const Light& light, Use use) {
  const double least_edge = light.radius > 0 ? 0 : 1;
  const auto place = [least_edge](bool is_lit, double edge, double base) {
    return BeamPlace{is_lit ? (edge > least_edge ? edge : least_edge) : 0, is_lit ? base : 1};
  };
  const Vec3 axis = light.axis;
  const double falloff = light.falloff, radius = light.radius;
  if (light.kind == Light::Kind::Spot) {
    return use([=](const Vec3&, const Vec3& toward) {
      const double cosine = -dot(toward, axis);
      return place(cosine > 0, soft_edge(cosine, falloff, radius), cosine);
    });
  }
  return use([=, position = light.position](const Vec3& point, const Vec3&) {
    const Vec3 offset = point - position;
    const double along = dot(offset, axis);
    const double aside = length(offset - along * axis);
    return place((along > 0) & (aside < falloff), soft_edge(-aside, -falloff, -radius), 1 - aside / falloff);
  });
}

/// A light's fading, as `top` / (`lift` + (distance / `unit`) ^ `fade_power`).
struct Fading {
  double top, lift, unit;

  SDL_KERNEL static std::optional<Fading> of(const Light& light) {
    if (light.fade_power <= 0) return std::nullopt;
    if (light.fade_distance == 0 && light.may_fade_by_power_alone) return Fading{1, 1e-20, 1};
    if (light.fade_distance <= 0) return std::nullopt;
    return Fading{2, 1, light.fade_distance};
  }

  SDL_KERNEL double relative(double distance) const { return std::abs(distance) / unit; }
  SDL_KERNEL float share(double power) const { return static_cast<float>(top / (lift + power)); }
};

}  // namespace

SDL_KERNEL float beam_share(const Light& light, const Vec3& point, const LightRay& ray) {
  if (!has_beam(light)) return 1;
  const auto [edge, base] = with_beam(light, [&](auto place_of) { return place_of(point, ray.direction); });
  if (edge == 0) return 0;
  return static_cast<float>(edge *
                            (light.tightness > tightest_in_floats
                                 ? std::pow(base, light.tightness)
                                 : raised(static_cast<float>(base), static_cast<float>(light.tightness))));
}

SDL_KERNEL float fade_share(const Light& light, double distance) {
  const std::optional<Fading> fading = Fading::of(light);
  return fading ? fading->share(raised<double>(fading->relative(distance), light.fade_power)) : 1;
}

[[gnu::flatten]] void dim_reaches(const Light& light, const Packet<Vec3>& points,
                                  const LightRays<packet_size>& rays, int count, Packet<float>& reaches) {
  Packet<float> powers;
  if (has_beam(light) && (light.tightness > tightest_in_floats || light.tightness < 0)) {
    for (int lane = 0; lane < count; ++lane)
      reaches.set(lane, reaches[lane] * beam_share(light, points[lane], rays[lane]));
  } else if (has_beam(light)) {
    with_beam(light, [&](const auto place_of) {
      for_each_lane(count, [&](int lane) {
        const BeamPlace place = place_of(points[lane], rays.directions[lane]);
        reaches.set(lane, reaches[lane] * static_cast<float>(place.edge));
        powers.set(lane, static_cast<float>(place.base));
      });
    });
    raise(powers, count, static_cast<float>(light.tightness));
    compute(reaches, count, [&](int lane) { return reaches[lane] * powers[lane]; });
  }
  const std::optional<Fading> known = Fading::of(light);
  if (!known) return;
  compute(powers, count, [&, fading = *known](int lane) {
    return static_cast<float>(fading.relative(rays.distances[lane]));
  });
  raise(powers, count, static_cast<float>(light.fade_power));
  compute(reaches, count,
          [&, fading = *known](int lane) { return reaches[lane] * fading.share(powers[lane]); });
}

SDL_KERNEL AreaView::AreaView(const LightArea& area, const Vec3& toward_light)
    : first_axis_(area.first_axis), second_axis_(area.second_axis), circular_(area.circular || area.orient) {
  const auto step = [](int count) { return count > 1 ? 1.0 / (count - 1) : 0.0; };
  step_ = {step(area.first_count), step(area.second_count)};
  half_ = {area.first_count > 1 ? 0.5 : 0, area.second_count > 1 ? 0.5 : 0};
  margin_ = (area.jitter ? 0.5 * step_ : Vec2(0)) + 0.002;
  if (!area.orient) return;
  const double size = length(area.first_axis);
  const Vec3 side =
      normalize(cross(toward_light, std::abs(toward_light.z) > 0.99 ? Vec3(0, 1, 0) : Vec3(0, 0, 1)));
  first_axis_ = side * size;
  second_axis_ = cross(toward_light, side) * size;
}

}  // namespace sdl
