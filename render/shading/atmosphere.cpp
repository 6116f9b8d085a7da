#include "render/shading/atmosphere.h"

#include "core/math/circle.h"
#include "core/math/exponential.h"
#include "core/noise/lanes.h"
#include "material/points.h"

namespace sdl {
namespace {

/// The sky's layers so far, from the top down.
struct SkySum {
  Rgb color{0};
  Color above{Rgb(1), 1, 1};  ///< What they leave of the next. Only old scenes use filter and transmit.

  /// Before version 3.7, filter and transmit were multiplied layer by layer, each on its own.
  SDL_KERNEL SkySum with_old(const Color& layer, bool is_top) const {
    const float showing = is_top ? 1 : std::abs(above.filter) + std::abs(above.transmit);
    return {color + showing * (1 - layer.filter - layer.transmit) * layer.rgb,
            {above.rgb * layer.rgb, above.filter * layer.filter, above.transmit * layer.transmit}};
  }

  SDL_KERNEL SkySum with(const Color& layer, const Rgb& emission) const {
    return {color + above.rgb * (1 - layer.filter - layer.transmit) * layer.rgb * emission,
            {above.rgb * layer.transmission()}};
  }

  SDL_KERNEL Pixel over_old_background(const Atmosphere& air) const {
    return {color * air.sky_emission +
            air.background.rgb * pick(air.sky.empty(), Rgb(1), above.transmission())};
  }

  SDL_KERNEL Pixel over(const Atmosphere& air, bool for_alpha) const {
    const Color& back = air.background;
    const float clear = for_alpha ? back.filter + back.transmit : air.is_cut_out ? 0 : back.transmit;
    return {color + above.rgb * back.rgb * (1 - clear),
            for_alpha ? std::min(1.0F, std::abs(grey(above.rgb * back.transmission()))) : 0};
  }
};

/// The mean of 1 / (1 + height²) above the fog's offset, and of 1 below.
SDL_KERNEL double ground_density(const Fog& fog, const Ray& ray, double distance) {
  const auto integral = [](double height) {
    const double above = lane_atan2(height, 1);
    return height <= 0 ? height : above;
  };
  const double start = (dot(ray.origin, fog.up) - fog.offset) / fog.altitude;
  const double climb = distance * dot(ray.direction, fog.up) / fog.altitude;
  const double mean = (integral(start + climb) - integral(start)) / climb;
  const double level = 1 / (1 + square(start > 0 ? start : 0));
  const double layer = dot(ray.origin, fog.up) <= fog.offset ? 1 : 0;
  return std::abs(start + climb) < infinity ? (std::abs(climb) < 1e-7 ? level : mean) : layer;
}

}  // namespace

template <int N>
SDL_KERNEL [[gnu::flatten]] void find_sky_colors(const SceneView& scene, const Packet<Vec3, N>& directions,
                                                 Count<N> count, bool for_alpha, Packet<Pixel, N>& pixels) {
  Uniform<Atmosphere, N> air = scene.atmosphere;
  const bool old = scene.settings.old_version;
  if (old && for_alpha) return fill(pixels, count, {Rgb(0), 1});
  if (air.sky.empty())
    return fill(pixels, count, old ? SkySum{}.over_old_background(air) : SkySum{}.over(air, for_alpha));
  Packet<Vec3, N> points;
  Packet<Vec3, N> normals;
  Packet<Color, N> above;
  const auto sum_at = [&](int lane) { return SkySum{pixels.colors[lane], above[lane]}; };
  const auto set_sums = [&](auto sum_of) {
    for_each_lane(count, [&](int lane) {
      const SkySum sum = sum_of(lane);
      pixels.colors.set(lane, sum.color);
      above.set(lane, sum.above);
    });
  };
  set_sums([](int) { return SkySum{}; });
  compute(points, count, [&](int lane) { return air.sky_from_world.point(directions[lane]); });
  compute(normals, count, [&](int lane) { return -directions[lane]; });
  const auto all = Lanes<N>::first(count);
  for (auto pigment = air.sky.rbegin(); pigment != air.sky.rend(); ++pigment) {
    Packet<Color, N> layers;
    find_colors(*pigment, {points, all, {count, &points, &normals, &directions}}, layers);
    const bool is_top = pigment == air.sky.rbegin();
    old ? set_sums([&](int lane) { return sum_at(lane).with_old(layers[lane], is_top); })
        : set_sums([&](int lane) { return sum_at(lane).with(layers[lane], air.sky_emission); });
  }
  if (old) return compute(pixels, count, [&](int lane) { return sum_at(lane).over_old_background(air); });
  for_alpha ? compute(pixels, count, [&](int lane) { return sum_at(lane).over(air, true); })
            : compute(pixels, count, [&](int lane) { return sum_at(lane).over(air, false); });
}

template void find_sky_colors<1>(const SceneView&, const Packet<Vec3, 1>&, Count<1>, bool, Packet<Pixel, 1>&);
template void find_sky_colors<packet_size>(const SceneView&, const Packet<Vec3>&, Count<packet_size>, bool,
                                           Packet<Pixel>&);

SDL_KERNEL Pixel sky_color(const SceneView& scene, const Vec3& direction, bool for_alpha) {
  Packet<Pixel, 1> pixel;
  find_sky_colors(scene, packet_of(direction), 1, for_alpha, pixel);
  return pixel[0];
}

template <int N>
SDL_KERNEL [[gnu::flatten]] void find_fog(const SceneView& scene, const Packet<Vec3, N>& origins,
                                          const Packet<Vec3, N>& directions,
                                          const Packet<double, N>& distances, Count<N> count,
                                          Veils<N>& veils) {
  fill(veils.transmissions, count, Rgb(1));
  fill(veils.glows, count, Rgb(0));
  for (const Fog& written : scene.atmosphere.fogs) {
    Uniform<Fog, N> fog = written;
    if (std::abs(fog.distance) < 1e-10) continue;
    Packet<double, N> depths;
    compute(depths, count, [&](int lane) { return distances[lane] / fog.distance; });
    const auto swirled = Lanes<N>::where(count, [&](int lane) { return depths[lane] < 20; });
    if (fog.turbulence_scale != Vec3(0) && !swirled.empty()) {
      Packet<Vec3, N> middles, points;
      Packet<double, N> swirls;
      compute(middles, count, [&](int lane) {
        return fog.turbulence_scale * (origins[lane] + distances[lane] / 2 * directions[lane]);
      });
      swirled.gather(middles, points);
      turbulence(points, swirled.count(), fog.turbulence, scene.settings.noise.generator, swirls);
      swirled.spread_out(count, swirls, [](int) { return 0.0; });
      compute(depths, count, [&](int lane) {
        const double thinning = fog.turbulence_depth * swirls[lane];
        return depths[lane] * (1 - lane_exp(-depths[lane]) * (thinning < 1 ? thinning : 1));
      });
    }
    if (fog.hugs_ground) {
      compute(depths, count, [&](int lane) {
        return depths[lane] * ground_density(fog, {origins[lane], directions[lane]}, distances[lane]);
      });
    }
    for_each_lane(count, [&, color = fog.color](int lane) {
      const float left = lane_exp(static_cast<float>(-depths[lane]));
      const float clear = left > color.transmit ? left : float{color.transmit};
      veils.transmissions.set(
          lane, veils.transmissions[lane] * (clear * (1 - color.filter + color.filter * color.rgb)));
      veils.glows.set(lane, veils.glows[lane] + (1 - clear) * color.rgb);
    });
  }
}

template void find_fog<1>(const SceneView&, const Packet<Vec3, 1>&, const Packet<Vec3, 1>&,
                          const Packet<double, 1>&, Count<1>, Veils<1>&);
template void find_fog<packet_size>(const SceneView&, const Packet<Vec3>&, const Packet<Vec3>&,
                                    const Packet<double>&, Count<packet_size>, Veils<packet_size>&);

SDL_KERNEL Veil fog_veil(const SceneView& scene, const Ray& ray, double distance) {
  Veils<1> veil;
  find_fog(scene, packet_of(ray.origin), packet_of(ray.direction), packet_of(distance), 1, veil);
  return veil[0];
}

SDL_KERNEL Veil rainbow_veil(const Rainbow& rainbow, const Ray& ray, double distance, Random& random) {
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
