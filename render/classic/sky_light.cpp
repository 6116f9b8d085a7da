#include "render/classic/sky_light.h"

#include "core/math/directions.h"
#include "core/math/sampling.h"
#include "render/shading/atmosphere.h"

namespace sdl::classic {

SkyLight SkyLight::of(const SceneView& scene) {
  if (scene.atmosphere.sky.empty()) return {sky_color(scene, {0, 1, 0}).color};
  // Enough to find the sun in a photograph of the sky.
  constexpr int samples = 1 << 16;
  Vec3 sums[4] = {};
  for (int i = 0; i < samples; ++i) {
    const Vec3 direction = around_pole(1 - (2.0 * i + 1) / samples, spread_number(i, 0));
    const Vec3 share = Vec3(sky_color(scene, direction).color) / double{samples};
    if (!is_finite(share)) continue;
    sums[3] += share;
    for (int axis = 0; axis < 3; ++axis) sums[axis] += 2 * direction[axis] * share;
  }
  return {sums[3], {sums[0], sums[1], sums[2]}};
}

}  // namespace sdl::classic
