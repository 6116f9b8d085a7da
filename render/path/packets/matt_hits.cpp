#include "render/path/packets/matt_hits.h"

#include "render/path/lights/direct_light.h"
#include "render/shading/atmosphere.h"

namespace sdl::path {
namespace {

/// Returns the lanes that go on.
[[gnu::noinline, gnu::flatten]] LaneList bounce(const MattHits& hits, Packet<Vec3>& directions) {
  const Surfaces<packet_size>& surfaces = hits.surfaces;
  Packet<Vec2> numbers;
  Packet<double> densities, fates;
  for_each_lane(hits.count, [&, &samplers = hits.samplers](int lane) {
    numbers.set(lane, samplers[lane].pair(Draw::Direction));
    fates.set(lane, samplers[lane].number(Draw::Roulette));
  });
  compute(directions, hits.count, [&, &normals = *hits.layer.normals](int lane) {
    return folded(diffuse_direction(normals[lane], numbers[lane]), surfaces.face_normals[lane], false);
  });
  compute(densities, hits.count, [&](int lane) { return hits.density(lane, directions[lane]); });
  const int samples = emitter_samples(hits.context.world, hits.light_matt_surface());
  LaneList survivors;
  for (int lane = 0; lane < hits.count; ++lane) {
    PathState& path = hits.paths[lane]->state;
    path.throughput *= hits.albedos[lane];
    path.scatter({hits.receiver(lane), densities[lane], samples}, ray_kind::radiosity);
    const bool survives = path.bounce(surfaces.points[lane], directions[lane], &surfaces.solid,
                                      surfaces.clearances[lane], [&] { return fates[lane]; });
    survivors.add_if(survives & (densities[lane] > 0) & (sum_of_magnitudes(path.throughput) > 0), lane);
  }
  return survivors;
}

/// Returns the lanes that hit something. The others end in the sky.
[[gnu::noinline, gnu::flatten]] LaneList cast_bounces(const MattHits& hits, const LaneList& lanes,
                                                      const Packet<Vec3>& all_directions) {
  PathContext& context = hits.context;
  const Surfaces<packet_size>& surfaces = hits.surfaces;
  const int count = lanes.size();
  Packet<Vec3> origins, directions;
  Packet<const Solid*> all_left_behind, left_behind;
  Packet<double> clearances;
  lanes.gather(surfaces.points, origins);
  lanes.gather(all_directions, directions);
  lanes.gather(surfaces.clearances, clearances);
  surfaces.find_left_behind(all_directions, all_left_behind);
  lanes.gather(all_left_behind, left_behind);
  Packet<Hit> found;
  count_rays(Activity::Diffuse, count);
  context.rays += count;
  find_nearest(context.scene.solids,
               {count, origins, directions, clearances, &surfaces.solid, &left_behind, true},
               ray_kind::radiosity, infinity, found, context.world.setup.stop);
  LaneList arrived, escaped;
  for (int i = 0; i < count; ++i) {
    ArrivedPath& path = *hits.paths[lanes[i]];
    path.hit = found[i];
    path.sampler.next_vertex();
    arrived.add_if(found.solids[i] != nullptr, lanes[i]);
    escaped.add_if(found.solids[i] == nullptr, lanes[i]);
  }
  if (escaped.empty()) return arrived;
  Packet<Pixel> sky;
  escaped.gather(all_directions, directions);
  find_sky_colors(context.scene, directions, escaped.count(), false, sky);
  for (int i = 0; i < escaped.size(); ++i) {
    PathState& path = hits.paths[escaped[i]]->state;
    path.add_found(context.world.settings, sky.colors[i], path.share_of_sky(context.world.sky));
  }
  return arrived;
}

}  // namespace

[[gnu::flatten]] LaneList take_to_next_hits(PathContext& context, std::span<ArrivedPath* const> paths) {
  const auto count = static_cast<int>(paths.size());
  Packet<Hit> met;
  Packet<Vec3> points, directions;
  Packet<double> times;
  Packet<Sampler> samplers;
  for (int lane = 0; lane < count; ++lane) {
    const ArrivedPath& path = *paths[lane];
    met.set(lane, path.hit);
    points.set(lane, path.state.ray.at(path.hit.t));
    directions.set(lane, path.state.ray.direction);
    samplers.set(lane, path.sampler);
  }
  fill(times, count, 0);
  const Surfaces<packet_size> surfaces(met, points, directions, times, LaneList::first(count));
  const Volumes none{};
  Layers<packet_size> layers(context.world.setup, surfaces, none, true);
  surfaces.for_each_stack([&](std::span<const Layer> stack, const PointPacket<packet_size>& at,
                              const TextureSpace* space,
                              const Packet<float>& weights) { layers.add_stack(stack, at, space, weights); });
  const LitLayer<packet_size>& layer = layers.lit.items[0];
  Packet<Rgb> albedos;
  compute(albedos, count, [&, diffuse = layer.finish->diffuse_albedo](int lane) {
    const Rgb written = layer.body_color(lane) * diffuse;
    const Rgb albedo = 0.5F * (written + abs(written));
    const float most = max_component(albedo);
    return albedo / (most > 1 ? most : 1);
  });
  const MattHits hits{context, paths, count, surfaces, layer, none, samplers, albedos};
  add_direct_light(hits);
  const LaneList survivors = bounce(hits, directions);
  return survivors.empty() ? survivors : cast_bounces(hits, survivors, directions);
}

}  // namespace sdl::path
