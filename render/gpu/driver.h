#pragma once

#include <string>

#include "render/classic/integrator.h"
#include "render/gpu/gpu.h"
#include "render/gpu/packing.h"
#include "render/path/integrator.h"

namespace sdl::gpu {

/// Renders one scene on the GPU, many tiles to a launch. The device takes the samples. The integrators' own
/// code decides on the host which are needed, so the two processors make the same picture.
class Driver {
 public:
  /// What keeps a scene from the device; empty if nothing does.
  static std::string obstacle_in(const PackedScene& scene);

  Driver(const PackedScene& scene, const std::atomic<bool>& stop);

  /// Enough to fill the device, and few enough to end within a moment.
  int tiles_at_once() const { return tiles_at_once_; }

  void render(const classic::ClassicIntegrator& integrator, std::span<const PixelRect> tiles, Film& film);
  void render_pass(const path::PathIntegrator& integrator, int pass, std::span<const PixelRect> tiles,
                   std::span<path::TileSums> sums, Film& film);

 private:
  /// Runs the tasks of all the tiles in one launch. Calls `use(tile, task, result)` for each, a tile's in
  /// order.
  template <class Result, class Task, class Use>
  void run(Kernel kernel, const std::vector<std::vector<Task>>& tasks, Use use);
  void adjust_pace(std::size_t tiles);

  Gpu& gpu_;
  Gpu::Upload upload_;
  std::size_t stack_bytes_;
  const std::atomic<bool>& stop_;
  int tiles_at_once_;
  double longest_launch_ = 0;  ///< In seconds, since the pace was last adjusted.
};

}  // namespace sdl::gpu
