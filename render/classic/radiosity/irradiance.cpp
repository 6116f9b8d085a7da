#include "render/classic/radiosity/irradiance.h"

#include "core/math/sampling.h"
#include "geometry/bvh/traverse.h"
#include "render/classic/tracer.h"

namespace sdl::classic {

SDL_KERNEL RecordBlend blend_records(const IrradianceCache& cache, const Site& site, const Vec3& lit_normal) {
  constexpr float widest_tilt = 0.25F;  // 1 - cos 41°
  const Vec3f normal(site.normal);
  RecordBlend blend;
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

SDL_KERNEL Vec3 gather_direction(const Vec3& normal, int index, int count, const Vec2& shift) {
  // A sunflower spiral spreads the rays more evenly than a grid does.
  const double height = std::sqrt(1 - (index + shift.x) / count);
  const auto turn = static_cast<float>(2 * pi * spread_number(index, shift.y));
  const Vec2 aside = std::sqrt(1 - square(height)) * Vec2(std::cos(turn), std::sin(turn));
  return normalize(Frame::around(normal).to_world({aside, height}));
}

SDL_KERNEL Rgb as_radiosity_sample(const RadiositySettings& settings, const Rgb& seen) {
  const float brightness = grey(seen);
  if (!std::isfinite(brightness)) return Rgb(0);
  const Rgb color = glm::mix(seen, Rgb(brightness), settings.gray_threshold);
  return settings.max_sample > 0 && brightness > settings.max_sample
             ? color * (settings.max_sample / brightness)
             : color;
}

IrradianceRecord gather(ClassicContext& context, const Site& site, int rays, std::uint64_t key) {
  const Vec2 shift = Random::at(key).uniform_pair();
  const float share = 1 / static_cast<float>(rays);
  IrradianceRecord record{site.point, site.normal, 0, Rgb(0), {Rgb(0), Rgb(0), Rgb(0)}};
  Vec3f mean_lean(0);
  double nearness = 0;
  double nearest = infinity;
  for (int first = 0; first < rays && !context.stopped(); first += packet_size) {
    Rays<packet_size> packet;
    const int count = packet.count = std::min(packet_size, rays - first);
    packet.state = {.volumes = site.from.volumes,
                    .from = site.from.solid,
                    .bounces = 1,
                    .kinds = ray_kind::radiosity,
                    .counted_as = Activity::Diffuse};
    fill(packet.origins, count, site.point);
    fill(packet.times, count, site.time);
    fill(packet.clearances, count, site.from.clearance);
    fill(packet.outward, count, site.from.outward);
    Packet<Vec3> directions;
    for (int lane = 0; lane < count; ++lane) {
      directions.set(lane, gather_direction(site.normal, first + lane, rays, shift));
      packet.directions.set(lane, above_face(directions[lane], site.face_normal));
      packet.keys.set(lane, derived_key(key, key_for::bounce + first + lane));
    }
    Packet<Pixel> seen;
    Packet<double> distances;
    trace(context, packet, seen, &distances);
    for (int lane = 0; lane < count; ++lane) {
      const Rgb color = share * as_radiosity_sample(*context.scene.settings.radiosity, seen.colors[lane]);
      const double height = dot(directions[lane], site.normal);
      const Vec3f lean((directions[lane] - height * site.normal) / std::max(height, 0.25));
      record.mean += color;
      mean_lean += share * lean;
      for (int axis = 0; axis < 3; ++axis) record.per_tilt[axis] += lean[axis] * color;
      nearness += 1 / distances[lane];
      nearest = std::min(nearest, distances[lane]);
    }
  }
  // Even light must not seem to come from one side.
  for (int axis = 0; axis < 3; ++axis) record.per_tilt[axis] -= mean_lean[axis] * record.mean;
  // By the mean alone, a record in the open would reach over the shade at the foot of a small thing.
  record.reach = static_cast<float>(std::min({rays / nearness, 4 * nearest, 1e30}));
  return record;
}

}  // namespace sdl::classic
