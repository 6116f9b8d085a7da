#include "render/path/packets/wavefront.h"

#include "render/path/eye.h"
#include "render/path/packets/matt_hits.h"
#include "render/path/scattering/material.h"
#include "render/path/tracer.h"

namespace sdl::path {
namespace {

/// Follows many paths at once. Those that come to a matt solid wait there until they fill a packet, and the
/// others go singly as far as the next such solid. No address decides which, so neither does the thread.
class Wavefront {
 public:
  explicit Wavefront(PathContext& context) : context_(context), world_(context.world), scene_(context.scene) {
    paths_.reserve(capacity);
  }

  void add(const SampleRun& run, int index, PixelSum& sum) {
    if (samples_.size() == capacity) finish();
    samples_.push_back({run.x, run.y, index, &sum});
  }

  void finish() {
    paths_.clear();
    for (std::size_t first = 0; first < samples_.size(); first += packet_size) {
      start(std::span(samples_).subspan(first, std::min<std::size_t>(packet_size, samples_.size() - first)));
      sort_arrivals();
    }
    while (empty_some_queues()) sort_arrivals();
    for (std::size_t i = 0; i < samples_.size(); ++i) samples_[i].sum->add(paths_[i].state.seen);
    samples_.clear();
  }

 private:
  static constexpr std::size_t capacity = std::size_t{32} * packet_size;
  static constexpr int fewest_paths = 10;

  struct Sample {
    int x, y, index;
    PixelSum* sum;
  };

  /// For the paths on one solid that either have met a matt surface before, or have not.
  struct Queue {
    const Solid* solid = nullptr;
    int size = 0;
    ArrivedPath* paths[packet_size];
  };

  [[gnu::noinline, gnu::flatten]] void start(std::span<const Sample> samples) {
    const auto count = static_cast<int>(samples.size());
    const Camera& camera = scene_.camera;
    Packet<Sampler> samplers;
    Packet<Vec2> places, lenses;
    Packet<double> hues;
    const std::size_t first = paths_.size();
    for (int lane = 0; lane < count; ++lane) {
      const Sample& sample = samples[lane];
      ArrivedPath& path = paths_.emplace_back();
      path.sampler = EyeSample::sampler_of(sample.x, sample.y, sample.index);
      samplers.set(lane, path.sampler);
      places.set(lane, Vec2(sample.x, sample.y));
    }
    for_each_lane(count, [&](int lane) {
      places.set(lane, places[lane] + samplers[lane].pair(Draw::Pixel));
      hues.set(lane, samplers[lane].pair(Draw::TimeAndHue).y);
    });
    if (camera.lens.blurs())
      compute(lenses, count, [&](int lane) { return samplers[lane].pair(Draw::Lens); });
    Packet<Vec3> origins, directions;
    Packet<int> inside;
    find_camera_rays(camera, Vec2(world_.settings.width, world_.settings.height), places, lenses, count,
                     origins, directions, inside);
    Packet<double> clearances;
    fill(clearances, count, scene_.camera_clearance);
    Packet<Hit> hits;
    const RayPacket rays{count, origins, directions, clearances};
    count_rays(Activity::Camera, count);
    context_.rays += count;
    find_nearest(scene_.solids, rays, ray_kind::image, infinity, hits, world_.setup.stop);
    for (int lane = 0; lane < count; ++lane) {
      ArrivedPath& path = paths_[first + lane];
      path.state.ray = rays[lane];
      path.state.band = static_cast<int>(hues[lane] * spectral_bands);
      path.state.clearance = scene_.camera_clearance;
      path.for_shading = Random(path.sampler.random.bits());
      path.sampler.next_vertex();
      path.hit = hits[lane];
      if (inside[lane] == 0) {
        path.state.seen.transparency = 1;
      } else if (const Volumes volumes = Volumes::at_camera(scene_, path.state.ray);
                 path.hit && volumes.all().empty()) {
        arrivals_.push_back(&path);
      } else {
        follow_singly(path, volumes);
      }
    }
  }

  void follow_singly(ArrivedPath& path, const Volumes& volumes = {}) {
    if (!context_.shading.stopped() && follow_to_matt_solid(context_, path, volumes))
      arrivals_.push_back(&path);
  }

  void sort_arrivals() {
    while (!arrivals_.empty()) {
      ArrivedPath& path = *arrivals_.back();
      arrivals_.pop_back();
      const Solid& solid = *path.hit.solid;
      Queue& queue = queues_[(2U * solid.rank + (path.state.met_matt_surface ? 1 : 0)) % std::size(queues_)];
      const bool has_room = queue.solid == &solid || (queue.size < fewest_lanes && is_matt(scene_, solid));
      if (!has_room || path.state.bounces >= world_.max_bounces) {
        follow_singly(path);
        continue;
      }
      if (queue.solid != &solid) empty(queue);
      queue.solid = &solid;
      queue.paths[queue.size++] = &path;
      if (queue.size == packet_size) empty(queue);
    }
  }

  /// The longest, so that the others may still grow, or all once they are short. False if none had a path.
  bool empty_some_queues() {
    Queue& longest = *std::max_element(std::begin(queues_), std::end(queues_),
                                       [](const Queue& a, const Queue& b) { return a.size < b.size; });
    if (longest.size == 0) return false;
    for (Queue& queue : longest.size >= fewest_paths ? std::span(&longest, 1) : std::span<Queue>(queues_))
      empty(queue);
    return true;
  }

  void empty(Queue& queue) {
    const std::span<ArrivedPath* const> paths(queue.paths, queue.size);
    if (queue.size >= fewest_paths && !context_.shading.stopped()) {
      for (const int lane : take_to_next_hits(context_, paths)) arrivals_.push_back(paths[lane]);
    } else {
      for (ArrivedPath* const path : paths) follow_singly(*path);
    }
    queue.size = 0;
  }

  PathContext& context_;
  const World& world_;
  const SceneView& scene_;
  std::vector<Sample> samples_;
  std::vector<ArrivedPath> paths_;  ///< One for each sample that has started.
  std::vector<ArrivedPath*> arrivals_;
  Queue queues_[128];
};

bool goes_in_packets(const World& world) {
  const SceneView& scene = world.scene;
  return world.settings.packets && aims_packets(scene.camera) && !scene.has_motion && !world.has_media &&
         scene.atmosphere.fogs.empty() && scene.atmosphere.rainbows.empty() && world.photons == nullptr;
}

}  // namespace

std::vector<PixelSum> sums_of(PathContext& context, std::span<const SampleRun> runs) {
  std::vector<PixelSum> sums(runs.size());
  if (!goes_in_packets(context.world)) {
    for (std::size_t i = 0; i < runs.size() && !context.shading.stopped(); ++i)
      sums[i] = sum_of(context, runs[i]);
    return sums;
  }
  Wavefront wavefront(context);
  for (std::size_t i = 0; i < runs.size() && !context.shading.stopped(); ++i) {
    for (int n = 0; n < runs[i].count; ++n) wavefront.add(runs[i], runs[i].first + n, sums[i]);
  }
  wavefront.finish();
  return sums;
}

}  // namespace sdl::path
