#pragma once

// The device's program, as one translation unit: kernels.cu has nvcc compile it, and the tests' stand-in for
// a GPU runs it on the host. The build lists every source file that marks a function `SDL_KERNEL`.
#include "core/noise/cell.h"
#include "function/batch.h"
#include "render/gpu/all_kernel_sources.h"
#include "render/gpu/launch.h"

namespace sdl {

// The CPU has these in Highway's lanes.
// NOLINTBEGIN(misc-definitions-in-headers): a program includes this once.

SDL_KERNEL double noise(const Vec3& point, int generator) { return noise_scalar(point, generator); }

SDL_KERNEL Vec3 vector_noise(const Vec3& point) {
  const NoiseCell cell = hashed_cell(point);
  return {blend_scalar(cell, 0), blend_scalar(cell, 1), blend_scalar(cell, 2)};
}

SDL_KERNEL void noise_octaves(const Vec3& point, double lambda, int generator, std::span<float> results) {
  double frequency = 1;
  for (float& result : results) {
    result = static_cast<float>(noise(point * frequency, generator));
    frequency *= lambda;
  }
}

SDL_KERNEL Vec3 vector_turbulence(const Vec3& point, const Turbulence& shape) {
  Vec3 sum(0);
  double frequency = 1;
  double weight = 1;
  for (int left = std::clamp(shape.octaves, 1, most_octaves); left > 0; --left) {
    sum += weight * vector_noise(point * frequency);
    frequency *= shape.lambda;
    weight *= shape.omega;
  }
  return sum;
}

SDL_KERNEL void evaluate_batch(const Function& function, const PointBatch& points, Batch& results) {
  for (int i = 0; i < batch_size; ++i)
    results[i] = evaluate(function, {points[0][i], points[1][i], points[2][i]});
}
// NOLINTEND(misc-definitions-in-headers)

namespace gpu {

SDL_KERNEL inline void install_tables(const Launch& launch) {
  const auto& tables = *static_cast<const NoiseTables*>(launch.plan);
  lattice_permutation = tables.permutation;
  lattice_uniforms = tables.uniforms;
  noise_ramps = tables.ramps;
  gradient_lattice = tables.gradients;
}

SDL_KERNEL inline void run_classic(const Launch& launch, std::uint32_t task, std::size_t thread) {
  static_assert(sizeof(classic::WorkList) <= scratch_bytes);
  const auto& plan = *static_cast<const classic::Plan*>(launch.plan);
  LimitLog limits;
  const RenderSetup setup = plan.setup(launch.control->stop, limits);
  classic::ClassicContext context(setup, plan.prepass,
                                  *new (launch.scratch + thread * scratch_bytes) classic::WorkList);
  const Pixel pixel = classic::Eye(context, plan).take_sample(static_cast<const Vec2*>(launch.tasks)[task]);
  static_cast<ClassicResult*>(launch.results)[task] = {pixel, !limits.empty()};
}

SDL_KERNEL inline void run_path(const Launch& launch, std::uint32_t task) {
  LimitLog limits;
  const path::World world(*static_cast<const path::Plan*>(launch.plan), launch.control->stop, limits);
  path::PathContext context(world);
  if (context.shading.stopped()) return;
  const path::PixelSum sum = sum_of(context, static_cast<const path::SampleRun*>(launch.tasks)[task]);
  static_cast<PathResult*>(launch.results)[task] = {sum, static_cast<std::uint32_t>(context.rays),
                                                    !limits.empty()};
}

}  // namespace gpu
}  // namespace sdl
