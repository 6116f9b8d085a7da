#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "render/film/film.h"
#include "render/path/pixel_sum.h"
#include "render/settings.h"

namespace sdl {
struct Preparation;
struct SceneView;
}  // namespace sdl

namespace sdl::path {

struct Plan;

/// Row by row. Empty before a tile's first pass.
using TileSums = std::vector<PixelSum>;

/// The path tracer. A tile gets its samples in passes, each of which leaves a usable picture.
class PathIntegrator {
 public:
  PathIntegrator(const SceneView& scene, const RenderSettings& settings, const std::atomic<bool>& stop,
                 Preparation& preparation);
  ~PathIntegrator();

  int pass_count() const;
  /// Of each pixel that is still noisy, after that many passes.
  int samples_after(int passes) const;
  /// A tile's passes must come in order.
  void render_pass(int pass, const PixelRect& tile, TileSums& sums, Film& film) const;

  // The steps of a pass, for a GPU to take the middle one.
  const Plan& plan() const;
  std::vector<SampleRun> runs_of(int pass, const PixelRect& tile, TileSums& sums) const;
  PixelSum take(const SampleRun& run) const;
  /// A run is summed apart first, so that a long render's total does not swallow its samples.
  static void add(const SampleRun& run, const PixelSum& added, const PixelRect& tile, TileSums& sums,
                  Film& film);
  void add_to_ray_count(std::uint64_t rays) const;

  std::uint64_t rays_traced() const;
  std::vector<std::string> warnings() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sdl::path
