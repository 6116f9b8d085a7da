#include "render/path/pixel_sum.h"

#include "render/path/eye.h"
#include "render/path/scattering/material.h"
#include "render/path/tracer.h"

namespace sdl::path {
namespace {

SDL_KERNEL Pixel take_sample(PathContext& context, int x, int y, int index) {
  const World& world = context.world;
  const EyeSample eye(world.scene.camera, world.settings, x, y, index);
  if (!eye.primary) return {Rgb(0), 1};
  if (is_black(eye.primary->tint)) return {};
  context.sampler = eye.sampler;
  context.shading.random = Random(context.sampler.random.bits());
  const Pixel seen = trace(context, eye.primary->ray, static_cast<int>(eye.hue * spectral_bands));
  return {seen.color * eye.primary->tint / world.mean_tint, seen.transparency};
}

}  // namespace

SDL_KERNEL PixelSum sum_of(PathContext& context, const SampleRun& run) {
  PixelSum sum;
  while (sum.count < run.count) sum.add(take_sample(context, run.x, run.y, run.first + sum.count));
  return sum;
}

}  // namespace sdl::path
