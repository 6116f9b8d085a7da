#include "render/shading/light_rays.h"

#include "core/math/power.h"

namespace sdl {
namespace {

SDL_KERNEL double tightened(double base, double exponent) {
  return exponent > 2000 ? std::pow(base, exponent)
                         : raised(static_cast<float>(base), static_cast<float>(exponent));
}

/// Rises from 0 at `outer` to 1 at `inner`.
SDL_KERNEL double soft_edge(double value, double outer, double inner) {
  if (value >= inner) return 1;
  return value < outer ? 0 : ease((value - outer) / (inner - outer));
}

}  // namespace

SDL_KERNEL float beam_share(const Light& light, const Vec3& point, const LightRay& ray) {
  if (light.kind == Light::Kind::Spot) {
    const double cosine = -dot(ray.direction, light.axis);
    if (cosine <= 0) return 0;
    const double edge = light.radius > 0 ? soft_edge(cosine, light.falloff, light.radius) : 1;
    return edge == 0 ? 0 : static_cast<float>(edge * tightened(cosine, light.tightness));
  }
  if (light.kind == Light::Kind::Cylinder) {
    const Vec3 offset = point - light.position;
    const double along = dot(offset, light.axis);
    const double aside = length(offset - along * light.axis);
    if (along <= 0 || aside >= light.falloff) return 0;
    const double edge = light.radius > 0 ? soft_edge(-aside, -light.falloff, -light.radius) : 1;
    return static_cast<float>(edge * tightened(1 - aside / light.falloff, light.tightness));
  }
  return 1;
}

SDL_KERNEL float fade_share(const Light& light, double distance) {
  if (light.fade_power <= 0) return 1;
  if (light.fade_distance == 0 && light.may_fade_by_power_alone)
    return static_cast<float>(1 / std::max(raised<double>(std::abs(distance), light.fade_power), 1e-20));
  if (light.fade_distance <= 0) return 1;
  const double relative = std::abs(distance) / light.fade_distance;
  return static_cast<float>(2 / (1 + raised<double>(relative, light.fade_power)));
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
