#include "render/atmosphere.h"

namespace sdl {
namespace {

template <class Visit>
void for_each_sky_layer(const Atmosphere& air, const Vec3& direction, Visit&& visit) {
  if (air.sky.empty()) return;
  const Vec3 point = air.sky_from_world.point(direction);
  for (auto pigment = air.sky.rbegin(); pigment != air.sky.rend(); ++pigment) {
    visit(pigment->at(point, {point, -direction, direction}));
  }
}

/// Before version 3.7, filter and transmit were multiplied layer by layer, each on its own.
Rgb old_sky_color(const Atmosphere& air, const Vec3& direction) {
  Rgb color(0);
  Color above{Rgb(1), 1, 1};
  float showing = 1;
  for_each_sky_layer(air, direction, [&](const Color& layer) {
    color += showing * (1 - layer.filter - layer.transmit) * layer.rgb;
    above = {above.rgb * layer.rgb, above.filter * layer.filter, above.transmit * layer.transmit};
    showing = std::abs(above.filter) + std::abs(above.transmit);
  });
  return color * air.sky_emission + air.background.rgb * (air.sky.empty() ? Rgb(1) : above.transmission());
}

/// The mean of 1 / (1 + height²) above the fog's offset, and of 1 below.
double ground_density(const Fog& fog, const Ray& ray, double distance) {
  const auto integral = [](double height) { return height <= 0 ? height : std::atan(height); };
  const double start = (dot(ray.origin, fog.up) - fog.offset) / fog.altitude;
  const double climb = distance * dot(ray.direction, fog.up) / fog.altitude;
  if (!std::isfinite(start + climb)) return dot(ray.origin, fog.up) <= fog.offset ? 1 : 0;
  if (std::abs(climb) < 1e-7) return 1 / (1 + square(std::max(start, 0.0)));
  return (integral(start + climb) - integral(start)) / climb;
}

}  // namespace

Pixel sky_color(const SceneView& scene, const Vec3& direction, bool for_alpha) {
  const Atmosphere& air = scene.atmosphere;
  if (scene.settings.old_version) return for_alpha ? Pixel{Rgb(0), 1} : Pixel{old_sky_color(air, direction)};
  Rgb color(0);
  Rgb showing(1);
  for_each_sky_layer(air, direction, [&](const Color& layer) {
    color += showing * (1 - layer.filter - layer.transmit) * layer.rgb * air.sky_emission;
    showing *= layer.transmission();
  });
  const Color& back = air.background;
  if (!for_alpha) return {color + showing * back.rgb * (1 - back.transmit)};
  return {color + showing * back.rgb * (1 - back.filter - back.transmit),
          std::min(1.0F, std::abs(grey(showing * back.transmission())))};
}

Veil fog_veil(const SceneView& scene, const Ray& ray, double distance) {
  Veil veil;
  for (const Fog& fog : scene.atmosphere.fogs) {
    if (std::abs(fog.distance) < 1e-10) continue;
    double depth = distance / fog.distance;
    if (fog.turbulence_scale != Vec3(0) && depth < 20) {
      const double swirl = turbulence(fog.turbulence_scale * ray.at(distance / 2), fog.turbulence,
                                      scene.settings.noise.generator);
      depth *= 1 - std::exp(-depth) * std::min(1.0, fog.turbulence_depth * swirl);
    }
    if (fog.hugs_ground) depth *= ground_density(fog, ray, distance);
    const float clear = std::max(fog.color.transmit, std::exp(static_cast<float>(-depth)));
    veil.transmission *= clear * (1 - fog.color.filter + fog.color.filter * fog.color.rgb);
    veil.glow += (1 - clear) * fog.color.rgb;
  }
  return veil;
}

Veil rainbow_veil(const Rainbow& rainbow, const Ray& ray, double distance, Random& random) {
  const auto degrees = [](double cosine) { return std::acos(std::clamp(cosine, -1.0, 1.0)) * (180 / pi); };
  const Vec3 side = normalize(cross(rainbow.up, rainbow.direction));
  const Vec2 across{dot(ray.direction, side), dot(ray.direction, cross(rainbow.direction, side))};
  const double arc = 2 * degrees(across.y / length(across));
  if (arc > rainbow.arc_degrees) return {};

  double position =
      0.5 + (degrees(dot(ray.direction, rainbow.direction)) - rainbow.angle_degrees) / rainbow.width_degrees;
  position += (2 * random.uniform() - 1) * rainbow.jitter;
  if (!(position >= 0 && position < 1)) return {};

  const Color color = rainbow.colors.at({position, 0, 0}, {});
  const double faded =
      arc > rainbow.falloff_degrees
          ? ease((arc - rainbow.falloff_degrees) / (rainbow.arc_degrees - rainbow.falloff_degrees))
          : 0;
  const auto clear = static_cast<float>(
      std::max(color.transmit * (1 - faded) + faded, std::exp(-distance / rainbow.distance)));
  return {clear * (1.0F + color.filter * (1 - clear) * (color.rgb - 1.0F)), (1 - clear) * color.rgb};
}

}  // namespace sdl
