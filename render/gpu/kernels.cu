#include "render/gpu/kernels.h"

namespace {

/// Threads stay for the whole launch, and each warp takes neighbouring tasks together.
template <class Run>
__device__ void for_each_task(const sdl::gpu::Launch& launch, Run run) {
  constexpr unsigned whole_warp = ~0U;
  const unsigned lane = threadIdx.x % warpSize;
  for (;;) {
    const unsigned taken = lane == 0 ? atomicAdd(&launch.control->tasks_taken, warpSize) : 0;
    const unsigned first = __shfl_sync(whole_warp, taken, 0);
    if (first >= launch.count) return;
    if (first + lane < launch.count) run(first + lane);
  }
}

}  // namespace

extern "C" __global__ void install_tables(sdl::gpu::Launch launch) {
  for_each_task(launch, [&](unsigned) { sdl::gpu::install_tables(launch); });
}

extern "C" __global__ void classic(sdl::gpu::Launch launch) {
  for_each_task(launch, [&](unsigned task) {
    sdl::gpu::run_classic(launch, task, blockIdx.x * blockDim.x + threadIdx.x);
  });
}

extern "C" __global__ void path(sdl::gpu::Launch launch) {
  for_each_task(launch, [&](unsigned task) { sdl::gpu::run_path(launch, task); });
}
