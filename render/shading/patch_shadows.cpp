#include "render/shading/patch_shadows.h"

namespace sdl {

SDL_KERNEL BoxSweep PatchShadows::sweep_toward(const Light& light) const {
  // However an area is turned or jittered, it stays within the length of its two sides.
  const LightArea& area = light.area;
  const double reach =
      area.present()
          ? 1.01 * (length(area.first_axis) + length(area.orient ? area.first_axis : area.second_axis))
          : 0;
  return light.parallel ? BoxSweep{patch_, -light.axis, -light.axis}
                        : BoxSweep::between(patch_, Box3::around(light.position, Vec3(reach)));
}

SDL_KERNEL [[gnu::noinline]] void PatchShadows::find(std::size_t slot) {
  const Light& light = scene_.lights[slot];
  known_ |= 1U << slot;
  answers_[slot] = nullptr;
  if (light.projected_through != nullptr || light.media_attenuation ||
      (light.parallel && light.area.present()))
    return;
  if (lists_[slot].find(scene_.solids, sweep_toward(light), ray_kind::shadow)) answers_[slot] = &lists_[slot];
}

}  // namespace sdl
