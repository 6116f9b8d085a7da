#include "render/classic/irradiance.h"

#include "geometry/bvh/traverse.h"
#include "render/classic/tracer.h"
#include "render/optics.h"
#include "render/sampling.h"

namespace sdl::classic {
namespace {

/// Summed weights of the records that the survey asks for everywhere, and that shading can do with.
constexpr float ample_weight = 0.9F;
constexpr float least_weight = 0.02F;

struct Blend {
  Rgb sum{0};
  float weight = 0;
};

Blend blend_records(const IrradianceCache& cache, const Site& site, const Vec3& lit_normal) {
  constexpr float widest_tilt = 0.25F;  // 1 - cos 41°
  const Vec3f normal(site.normal);
  Blend blend;
  any_leaf_at(cache.tree, site.point, [&](std::uint32_t first, std::uint32_t count) {
    for (const IrradianceRecord& record : cache.records.subspan(first, count)) {
      const Vec3f offset = Vec3f(site.point - record.point) / record.reach;
      // A record off the surface's plane sees past other things, so that distance counts for more.
      const float off_plane = 2.5F * dot(offset, normal + record.normal);
      const float nearness =
          1 - dot(offset, offset) - off_plane * off_plane - (1 - dot(normal, record.normal)) / widest_tilt;
      if (nearness <= 0) continue;
      const Vec3f tilt = Vec3f(lit_normal) - record.normal;
      const Rgb change =
          tilt.x * record.per_tilt[0] + tilt.y * record.per_tilt[1] + tilt.z * record.per_tilt[2];
      blend.sum += nearness * nearness * glm::max(record.mean + change, 0.0F);
      blend.weight += nearness * nearness;
    }
    return false;
  });
  return blend;
}

/// What one ray from a site sees, with the scene's cap on brightness and its greying.
Rgb look_toward(Context& context, const Site& site, Vec3 direction, Lineage lineage, double* distance) {
  const RadiositySettings& settings = *context.scene.settings.radiosity;
  if (dot(direction, site.face_normal) < 0) direction = mirrored(direction, site.face_normal);
  lineage.from = site.from;
  lineage.kinds = ray_kind::radiosity;
  lineage.level = 1;
  ++lineage.crossings;
  ++lineage.bounces;
  Rgb color = trace(context, {site.point, direction, site.time}, lineage, distance).color;
  const float brightness = grey(color);
  if (!std::isfinite(brightness)) return Rgb(0);
  color = glm::mix(color, Rgb(brightness), settings.gray_threshold);
  return settings.max_sample > 0 && brightness > settings.max_sample
             ? color * (settings.max_sample / brightness)
             : color;
}

}  // namespace

IrradianceRecord gather(Context& context, const Site& site, int rays, std::int16_t crossings) {
  const Frame frame = Frame::around(site.normal);
  const Vec2 shift = context.random.uniform_pair();
  const float share = 1 / static_cast<float>(rays);
  IrradianceRecord record{site.point, site.normal, 0, Rgb(0), {Rgb(0), Rgb(0), Rgb(0)}};
  Vec3f mean_lean(0);
  double nearness = 0;
  double nearest = infinity;
  for (int i = 0; i < rays && !context.stopped(); ++i) {
    // A sunflower spiral spreads the rays more evenly than a grid does.
    const double height = std::sqrt(1 - (i + shift.x) / rays);
    const auto turn = static_cast<float>(2 * pi * spread_number(i, shift.y));
    const Vec3 aside =
        frame.to_world(std::sqrt(1 - square(height)) * Vec3(std::cos(turn), std::sin(turn), 0));
    double distance = infinity;
    const Rgb color = share * look_toward(context, site, normalize(aside + height * site.normal),
                                          {.crossings = crossings}, &distance);
    const Vec3f lean(aside / std::max(height, 0.25));
    record.mean += color;
    mean_lean += share * lean;
    for (int axis = 0; axis < 3; ++axis) record.per_tilt[axis] += lean[axis] * color;
    nearness += 1 / distance;
    nearest = std::min(nearest, distance);
  }
  // Even light must not seem to come from one side.
  for (int axis = 0; axis < 3; ++axis) record.per_tilt[axis] -= mean_lean[axis] * record.mean;
  // By the mean alone, a record in the open would reach over the shade at the foot of a small thing.
  record.reach = static_cast<float>(std::min({rays / nearness, 4 * nearest, 1e30}));
  return record;
}

Rgb irradiance(Context& context, const Site& site, const Vec3& normal, float albedo, const Lineage& lineage) {
  if (lineage.bounces > 0) {
    const float survival = std::min(1.0F, 1.5F * albedo);
    if (context.random.uniform() >= survival) return Rgb(0);
    const Vec3 direction =
        Frame::around(normal).to_world(square_to_cosine_hemisphere(context.random.uniform_pair()));
    return look_toward(context, site, normalize(direction), lineage, nullptr) / survival;
  }
  const Blend blend = blend_records(*context.shared.irradiance, site, normal);
  if (context.survey != nullptr) {
    // What is seen only faintly, in a reflection, needs no smoothness.
    if (blend.weight < (lineage.weight * albedo > 0.1F ? ample_weight : least_weight))
      context.survey->add(site);
    return Rgb(0);
  }
  if (blend.weight > 1e-4F) return blend.sum / blend.weight;
  // A sliver that the survey missed.
  const int rays = static_cast<int>(std::fmin(std::fmax(48 * lineage.weight, 4.0F), 48.0F));
  return gather(context, site, rays, lineage.crossings).mean;
}

}  // namespace sdl::classic
