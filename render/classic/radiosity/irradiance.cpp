#include "render/classic/radiosity/irradiance.h"

#include "geometry/bvh/traverse.h"
#include "render/classic/tracer.h"

namespace sdl::classic {

namespace {

/// `offsets` are the points', from `anchor`.
template <int N>
SDL_KERNEL void add_record(Uniform<IrradianceRecord, N> record, const Vec3& anchor,
                           const Packet<Vec3f, N>& offsets, const LitPoints<N>& at, RecordBlends<N>& blends) {
  constexpr float widest_tilt = 0.25F;  // 1 - cos 41°
  Packet<float, N> weights;
  const int reached =
      count_lanes(at.count, [&, centre = Vec3f(record.point - anchor), scale = 1 / record.reach](int lane) {
        const Vec3f offset = (offsets[lane] - centre) * scale;
        const Vec3f normal = at.normals[lane];
        // A record off the surface's plane sees past other things, so that distance counts for more.
        const float off_plane = 2.5F * dot(offset, normal + record.normal);
        const float nearness = 1 - dot(offset, offset) - off_plane * off_plane -
                               (1 - dot(normal, record.normal)) * (1 / widest_tilt);
        weights.set(lane, nearness > 0 ? nearness * nearness : 0);
        return nearness > 0;
      });
  if (reached == 0) return;
  for_each_lane(at.count, [&](int lane) {
    const Vec3f tilt = at.lit_normals[lane] - record.normal;
    const Rgb light =
        record.mean + tilt.x * record.per_tilt[0] + tilt.y * record.per_tilt[1] + tilt.z * record.per_tilt[2];
    blends.sums.set(lane, blends.sums[lane] + (0.5F * weights[lane]) * (light + abs(light)));
    blends.weights.set(lane, blends.weights[lane] + weights[lane]);
  });
}

[[gnu::noinline]] void blend_singly(const IrradianceCache& cache, const LitPoints<packet_size>& at,
                                    RecordBlends<packet_size>& blends) {
  for (int lane = 0; lane < at.count; ++lane) {
    RecordBlends<1> one;
    blend_records<1>(
        cache, {1, packet_of(at.points[lane]), packet_of(at.normals[lane]), packet_of(at.lit_normals[lane])},
        one);
    blends.sums.set(lane, one.sums[0]);
    blends.weights.set(lane, one.weights[0]);
  }
}

template <class Weight>
Vec3f weighted_sum(const Packet<Vec3f>& vectors, int count, Weight weight) {
  const auto sum_of = [&](const Packet<float>& part) {
    return sum_lanes(count, [&](int lane) { return weight(lane) * part[lane]; });
  };
  return {sum_of(vectors.x), sum_of(vectors.y), sum_of(vectors.z)};
}

}  // namespace

template <int N>
SDL_KERNEL [[gnu::noinline, gnu::flatten]] void blend_records(const IrradianceCache& cache,
                                                              const LitPoints<N>& at,
                                                              RecordBlends<N>& blends) {
  fill(blends.sums, at.count, Rgb(0));
  fill(blends.weights, at.count, 0);
  const Box3 around = box_around(at.points, at.count);
  const Vec3 anchor = at.points[0];
  Packet<Vec3f, N> offsets;
  compute(offsets, at.count, [&, anchor](int lane) { return Vec3f(at.points[lane] - anchor); });
  const Vec3f low(around.min - cache.tree.bounds.centre());
  const Vec3f high(around.max - cache.tree.bounds.centre());
  // Points that lie far apart share too few records.
  constexpr int most = 256;
  const IrradianceRecord* near[N > 1 ? most : 1];
  int found = 0;
  const bool are_apart = any_leaf_where(
      cache.tree, [&](const BvhNode& node) { return children_meeting(node, low, high); },
      [&](std::uint32_t index, std::uint32_t) {
        const IrradianceRecord& record = cache.records[index];
        if (N == 1) {
          add_record<N>(record, anchor, offsets, at, blends);
          return false;
        }
        near[found] = &record;
        const Vec3 nearest = glm::clamp(record.point, around.min, around.max);
        found += static_cast<int>(length_squared(nearest - record.point) < square(record.reach));
        return found == most;
      });
  if constexpr (N > 1) {
    if (are_apart) return blend_singly(cache, at, blends);
    for (int i = 0; i < found; ++i) add_record<N>(*near[i], anchor, offsets, at, blends);
  }
}

template void blend_records(const IrradianceCache&, const LitPoints<1>&, RecordBlends<1>&);
template void blend_records(const IrradianceCache&, const LitPoints<packet_size>&,
                            RecordBlends<packet_size>&);

SDL_KERNEL Rgb as_radiosity_sample(const RadiositySettings& settings, const Rgb& seen) {
  const float brightness = grey(seen);
  if (!std::isfinite(brightness)) return Rgb(0);
  const Rgb color = glm::mix(seen, Rgb(brightness), settings.gray_threshold);
  return settings.max_sample > 0 && brightness > settings.max_sample
             ? color * (settings.max_sample / brightness)
             : color;
}

[[gnu::flatten]] IrradianceRecord gather(ClassicContext& context, const Site& site, int rays,
                                         std::uint64_t key) {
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
                    .wavelength = Wavelength::middle(),
                    .bounces = 1,
                    .kinds = ray_kind::radiosity,
                    .counted_as = Activity::Diffuse,
                    .leave_convex_solids = site.from.outward != Vec3(0)};
    fill(packet.origins, count, site.point);
    fill(packet.times, count, site.time);
    fill(packet.clearances, count, site.from.clearance);
    Packet<Vec3> directions;
    for_each_lane(count, [&, around = Frame::around(site.normal), face = site.face_normal, shift, first,
                          rays](int lane) {
      directions.set(lane, gather_direction(around, first + lane, rays, shift));
      packet.directions.set(lane, above_face(directions[lane], face));
    });
    compute(packet.left_behind, count,
            [&, from = site.from](int lane) { return from.left_behind(packet.directions[lane]); });
    compute(packet.keys, count, [=](int lane) { return derived_key(key, key_for::bounce + first + lane); });
    Packet<Pixel> seen;
    Packet<double> distances;
    trace(context, packet, seen, &distances);
    Packet<Vec3f> leans;
    Packet<double> inverses;
    for_each_lane(count, [&, normal = site.normal](int lane) {
      const double height = dot(directions[lane], normal);
      leans.set(lane, (directions[lane] - height * normal) * (1 / (height > 0.25 ? height : 0.25)));
      inverses.set(lane, 1 / distances[lane]);
    });
    nearest = std::min(nearest, extent_of(distances, count).from);
    Packet<Rgb> colors;
    compute(colors, count, [&, share, settings = *context.scene.settings.radiosity](int lane) {
      return share * as_radiosity_sample(settings, seen.colors[lane]);
    });
    record.mean += weighted_sum(colors, count, [](int) { return 1.0F; });
    for (int axis = 0; const Packet<float>* lean : {&leans.x, &leans.y, &leans.z})
      record.per_tilt[axis++] += weighted_sum(colors, count, [lean](int lane) { return (*lean)[lane]; });
    mean_lean += weighted_sum(leans, count, [share](int) { return share; });
    nearness += sum_lanes(count, [&](int lane) { return static_cast<float>(inverses[lane]); });
  }
  // Even light must not seem to come from one side.
  for (int axis = 0; axis < 3; ++axis) record.per_tilt[axis] -= mean_lean[axis] * record.mean;
  // By the mean alone, a record in the open would reach over the shade at the foot of a small thing.
  record.reach = static_cast<float>(std::min({rays / nearness, 4 * nearest, 1e30}));
  return record;
}

}  // namespace sdl::classic
