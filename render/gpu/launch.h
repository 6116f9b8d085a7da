#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "core/noise/lattice.h"
#include "render/film/film.h"
#include "render/path/pixel_sum.h"

// What the host and a device's kernels agree on.
namespace sdl::gpu {

enum class Kernel : std::uint8_t {
  InstallTables,  ///< The plan is `NoiseTables`; there is one task, of no data.
  Classic,        ///< The plan is a `classic::Plan`; each `Vec2` gives a `ClassicResult`.
  Path,           ///< The plan is a `path::Plan`; each `path::SampleRun` gives a `PathResult`.
};

struct NoiseTables {
  std::array<std::uint16_t, lattice_period> permutation;
  std::array<double, lattice_period + 8> uniforms;
  std::array<float, 272> ramps;
  GradientLattice gradients;
};

/// The CPU takes a task that `met_limit` again: it has more room, and keeps the log for warnings.
struct ClassicResult {
  Pixel pixel;
  bool met_limit;
};

struct PathResult {
  path::PixelSum sum;
  std::uint32_t rays;
  bool met_limit;
};

/// What changes during a launch.
struct Control {
  std::uint32_t tasks_taken = 0;
  std::atomic<bool> stop = false;
};

/// Of each thread, for the classic integrator's work list.
inline constexpr std::size_t scratch_bytes = std::size_t{32} << 10;

/// All pointers are into the device's memory.
struct Launch {
  Kernel kernel;
  const void* plan;
  const void* tasks;
  void* results;
  std::uint32_t count;
  Control* control;
  std::byte* scratch;
};

}  // namespace sdl::gpu
