#include "render/gpu/driver.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <chrono>
#include <utility>

#include "render/classic/context.h"
#include "render/gpu/sample_orders.h"
#include "render/gpu/stack.h"
#include "render/renderer.h"

namespace sdl::gpu {
namespace {

std::size_t stack_for(const PackedScene& scene) {
  return stack::base + scene.csg_depth * stack::per_csg + scene.pattern_depth * stack::per_pattern +
         scene.pattern_depth * scene.function_bytes + scene.function_bytes;
}

}  // namespace

std::string Driver::obstacle_in(const PackedScene& scene) {
  if (stack_for(scene) <= stack::most) return "";
  const std::size_t for_csg = scene.csg_depth * stack::per_csg;
  const std::size_t for_patterns = scene.pattern_depth * stack::per_pattern;
  if (2 * (for_csg + for_patterns) < stack_for(scene) - stack::base)
    return fmt::format("a function that holds {} values at once", scene.function_bytes / sizeof(double));
  return for_csg > for_patterns ? fmt::format("CSG that is nested {} deep", scene.csg_depth)
                                : fmt::format("patterns that are nested {} deep", scene.pattern_depth - 1);
}

Driver::Driver(const PackedScene& scene, const std::atomic<bool>& stop)
    : gpu_(Gpu::get()),
      upload_(gpu_.upload(scene.image)),
      stack_bytes_(stack_for(scene)),
      stop_(stop),
      tiles_at_once_(std::max(1, gpu_.threads() / (Renderer::tile_side * Renderer::tile_side))) {}

template <class Result, class Task, class Use>
void Driver::run(Kernel kernel, const std::vector<std::vector<Task>>& tasks, Use use) {
  std::vector<Task> all;
  std::vector<std::size_t> firsts;
  for (const std::vector<Task>& own : tasks) {
    firsts.push_back(all.size());
    all.insert(all.end(), own.begin(), own.end());
  }
  const auto start = std::chrono::steady_clock::now();
  const std::vector<Result> results = gpu_.run<Result>({kernel, upload_.plan, stack_bytes_, stop_}, all);
  longest_launch_ = std::max(longest_launch_,
                             std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  if (stop_) return;
  tbb::parallel_for(std::size_t{0}, tasks.size(), [&](std::size_t tile) {
    for (std::size_t i = 0; i < tasks[tile].size(); ++i) use(tile, tasks[tile][i], results[firsts[tile] + i]);
  });
}

void Driver::adjust_pace(std::size_t tiles) {
  // A GPU that also drives a screen ends any launch after about two seconds.
  constexpr double aim_seconds = 0.4;
  constexpr double most_tiles = 4096;
  const double fitting =
      static_cast<double>(tiles) * aim_seconds / std::max(std::exchange(longest_launch_, 0), 1e-6);
  // Fewer tasks than threads would end no sooner.
  const int least = std::max(1, gpu_.threads() / (Renderer::tile_side * Renderer::tile_side));
  tiles_at_once_ = std::max(least, static_cast<int>(std::min({fitting, 4.0 * tiles_at_once_, most_tiles})));
}

void Driver::render(const classic::ClassicIntegrator& integrator, std::span<const PixelRect> tiles,
                    Film& film) {
  const classic::Plan& plan = integrator.plan();
  Antialiasing antialiasing = plan.settings.antialiasing;
  antialiasing.on = antialiasing.on && !plan.scene->is_blurred();
  std::vector<SampleOrders> orders(tiles.size());
  std::vector<std::vector<Vec2>> wanted(tiles.size());
  // Each round, antialiasing runs on the samples so far. A tile is done once it misses none.
  for (bool is_first = true; !stop_; is_first = false) {
    tbb::parallel_for(std::size_t{0}, tiles.size(), [&](std::size_t tile) {
      if (!is_first && wanted[tile].empty()) return;
      render_pixels(orders[tile], antialiasing, plan.scene->settings, tiles[tile], film);
      wanted[tile] = orders[tile].take_missing();
    });
    if (std::all_of(wanted.begin(), wanted.end(), [](const auto& own) { return own.empty(); })) break;
    run<ClassicResult>(Kernel::Classic, wanted,
                       [&](std::size_t tile, const Vec2& position, const ClassicResult& result) {
                         orders[tile].deliver(result.met_limit ? integrator.see(position) : result.pixel);
                       });
  }
  adjust_pace(tiles.size());
}

void Driver::render_pass(const path::PathIntegrator& integrator, int pass, std::span<const PixelRect> tiles,
                         std::span<path::TileSums> sums, Film& film) {
  std::vector<std::vector<path::SampleRun>> runs(tiles.size());
  std::vector<std::uint64_t> rays(tiles.size());
  tbb::parallel_for(std::size_t{0}, tiles.size(), [&](std::size_t tile) {
    runs[tile] = integrator.runs_of(pass, tiles[tile], sums[tile]);
  });
  run<PathResult>(Kernel::Path, runs,
                  [&](std::size_t tile, const path::SampleRun& run, const PathResult& result) {
                    path::PathIntegrator::add(run, result.met_limit ? integrator.take(run) : result.sum,
                                              tiles[tile], sums[tile], film);
                    rays[tile] += result.rays;
                  });
  for (const std::uint64_t count : rays) integrator.add_to_ray_count(count);
  adjust_pace(tiles.size());
}

}  // namespace sdl::gpu
