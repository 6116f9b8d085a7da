#include "render/path/pixel_sum.h"

#include <utility>

#include "geometry/casting/ray_packet.h"
#include "render/path/eye.h"
#include "render/path/scattering/material.h"
#include "render/path/tracer.h"

namespace sdl::path {
namespace {

SDL_KERNEL [[gnu::noinline]] glm::vec4 follow_sample(PathContext& context, const EyeSample& eye,
                                                     const Hit* first) {
  if (!eye.primary) return {0, 0, 0, 1};
  if (is_black(eye.primary->tint)) return glm::vec4(0);
  context.sampler = eye.sampler;
  context.shading.random = Random(context.sampler.random.bits());
  const Pixel seen = trace(context, eye.primary->ray, static_cast<int>(eye.hue * spectral_bands), first);
  // One bad sample must not spread through a pixel's mean.
  if (!std::isfinite(sum_of_magnitudes(seen.color) + seen.transparency)) return glm::vec4(0);
  return {seen.color * eye.primary->tint / context.world.mean_tint, seen.transparency};
}

SDL_KERNEL void add_sample(PixelSum& sum, const glm::vec4& value) {
  sum.values += value;
  sum.squares += value * value;
  ++sum.count;
}

/// Samples of neighbouring pixels, whose camera rays go as a packet.
class EyePacket {
 public:
  explicit EyePacket(PathContext& context) : context_(context) {}

  void add(const SampleRun& run, int index, PixelSum& sum) {
    if (count_ == packet_size) follow();
    samplers_[count_] = EyeSample::sampler_of(run.x, run.y, index);
    sums_[count_] = &sum;
    pixels_.set(count_++, Vec2(run.x, run.y));
  }

  [[gnu::flatten]] void follow() {
    const int count = std::exchange(count_, 0);
    if (count == 0) return;
    const World& world = context_.world;
    const SceneView& scene = world.scene;
    Packet<Vec2> places, lenses, times_and_hues;
    draw(Draw::Pixel, count, places);
    compute(places, count, [&](int lane) { return pixels_[lane] + places[lane]; });
    if (scene.camera.lens.blurs()) draw(Draw::Lens, count, lenses);
    draw(Draw::TimeAndHue, count, times_and_hues);
    Packet<Vec3> origins, directions;
    Packet<int> inside;
    find_camera_rays(scene.camera, Vec2(world.settings.width, world.settings.height), places, lenses, count,
                     origins, directions, inside);
    Packet<double> clearances;
    fill(clearances, count, scene.camera_clearance);
    Packet<Hit> hits;
    const RayPacket rays{count, origins, directions, clearances};
    find_nearest(scene.solids, rays, ray_kind::image, infinity, hits, world.setup.stop);
    context_.rays += count;
    for (int lane = 0; lane < count && !context_.shading.stopped(); ++lane) {
      const Hit first = hits[lane];
      const EyeSample eye(samplers_[lane], times_and_hues.y[lane],
                          inside[lane] != 0 ? std::optional(CameraRay{rays[lane]}) : std::nullopt);
      add_sample(*sums_[lane], follow_sample(context_, eye, &first));
    }
  }

 private:
  void draw(Draw use, int count, Packet<Vec2>& numbers) const {
    compute(numbers, count, [&, use](int lane) { return samplers_[lane].pair(use); });
  }

  PathContext& context_;
  int count_ = 0;
  Sampler samplers_[packet_size];
  PixelSum* sums_[packet_size];
  Packet<Vec2> pixels_;
};

}  // namespace

SDL_KERNEL PixelSum sum_of(PathContext& context, const SampleRun& run) {
  const World& world = context.world;
  PixelSum sum;
  while (sum.count < run.count)
    add_sample(
        sum, follow_sample(context, {world.scene.camera, world.settings, run.x, run.y, run.first + sum.count},
                           nullptr));
  return sum;
}

std::vector<PixelSum> sums_of(PathContext& context, std::span<const SampleRun> runs) {
  const SceneView& scene = context.scene;
  // Media must know where a ray leaves them for a wall in the same place.
  const bool in_packets = context.world.settings.packets && aims_packets(scene.camera) && !scene.has_motion &&
                          !context.world.has_media;
  std::vector<PixelSum> sums(runs.size());
  EyePacket packet(context);
  for (std::size_t i = 0; i < runs.size() && !context.shading.stopped(); ++i) {
    if (!in_packets) sums[i] = sum_of(context, runs[i]);
    for (int n = 0; in_packets && n < runs[i].count; ++n) packet.add(runs[i], runs[i].first + n, sums[i]);
  }
  packet.follow();
  return sums;
}

}  // namespace sdl::path
