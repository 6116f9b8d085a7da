#pragma once

#include "render/path/lights/direct_light.h"
#include "render/shading/light_rays.h"

// The steps of sampling a light that single paths and lanes share.
namespace sdl::path {

/// What multiple importance sampling leaves of a light's sample, over its density.
SDL_KERNEL inline float sample_weight(double density, double bounce_density) {
  const auto weight = static_cast<float>(mis_weight(density, bounce_density) / density);
  return ((density > 0) & (density < infinity)) ? weight : 0;
}

SDL_KERNEL inline Rgb weighed(const Response& response, double density) {
  return response.value * sample_weight(density, response.density);
}

/// Where a shadow ray toward an emitter ends. A mesh finds its faces in single precision, and must not find
/// the one that is aimed at.
SDL_KERNEL inline double short_of(const Ray& ray, const Hit& hit) {
  return hit.t * (1 - 1e-4) - clearance(*hit.solid, ray.at(hit.t), hit.t);
}

SDL_LARGE_KERNEL Rgb emission_of(PathContext& context, const Ray& ray, const Hit& hit,
                                 const Volumes& volumes);

/// What a vertex sends back of one of `samples` of the emitters, or of its sample of the sky.
SDL_KERNEL Rgb from_emitter(PathContext& context, const Vertex& vertex, Vec2 numbers, int samples);
SDL_KERNEL Rgb from_sky(PathContext& context, const Vertex& vertex);

/// One point of a `light_source`, as a vertex sees it.
struct LampSample {
  const Light* light;
  LightRay to_point;
  Vec3 shines_from;  ///< Without `area_illumination`, the area only softens shadows.
  Rgb color;

  SDL_KERNEL LampSample(const Light& lamp, const Vec3& point, bool in_media, const Vec2& numbers)
      : light(&lamp) {
    LightRay shining = to_point = ray_to_light(lamp, point);
    if (const LightArea& area = lamp.area; area.present()) {
      const Vec2 counts(area.first_count, area.second_count);
      const Vec2 place = area.jitter ? numbers * counts - 0.5 : numbers * (counts - 1.0);
      to_point = ray_to_light(lamp, point, AreaView(area, shining.direction).offset(place));
      if (area.illuminates) shining = to_point;
    }
    shines_from = shining.direction;
    const bool counts = !in_media || (lamp.media_interaction && lamp.kind != Light::Kind::Shadowless);
    color = counts ? lamp.color * light_reach(lamp, point, shining) : Rgb(0);
  }

  /// Bumps catch light from below the horizon too.
  SDL_KERNEL double importance(const ReferencePoint& receiver) const {
    const double slant = receiver.facing == Vec3(0) ? 1 : std::max(dot(receiver.facing, shines_from), 0.02);
    return sum_of_magnitudes(color) * slant;
  }
};

/// Calls `use(sample, weight)` for every light, or for one chosen at random if there are more than
/// `most_rays`.
template <class Use>
SDL_KERNEL void for_each_lamp_sample(std::span<const Light> lights, const ReferencePoint& receiver,
                                     bool in_media, const Sampler& sampler, std::size_t most_rays, Use use) {
  if (lights.empty()) return;
  const Vec2 numbers = sampler.pair(Draw::LampPoint);
  if (lights.size() <= most_rays) {
    for (const Light& light : lights) use({light, receiver.point, in_media, numbers}, 1);
    return;
  }
  double number = sampler.number(Draw::Lamp);
  double total = 0;
  std::optional<LampSample> chosen;
  for (const Light& light : lights) {
    const LampSample sample(light, receiver.point, in_media, numbers);
    const double importance = sample.importance(receiver);
    if (importance > 0 && decide(number, importance / (total += importance))) chosen = sample;
  }
  if (chosen) use(*chosen, static_cast<float>(total / chosen->importance(receiver)));
}

}  // namespace sdl::path
