#include "render/shading/boundary.h"

namespace sdl {

SDL_KERNEL double relative_ior(const Volumes& volumes, const Volume* volume, bool physical) {
  const double own = volume->interior->ior;
  if (!volumes.holds(volume)) return own / volumes.ior();
  // In POV-Ray, glass within a room or a sky dome does not reflect inward, and scenes are tuned to that.
  if (!physical && volumes.all().size() > 1) return volumes.ior() / own;
  Volumes beyond = volumes;
  beyond.toggle(volume);
  return beyond.ior() / own;
}

SDL_KERNEL Boundary::Boundary(const Volumes& before, const Volumes& after)
    : ior_ratio(static_cast<double>(before.ior()) / after.ior()),
      dispersion_ratio(static_cast<double>(before.dispersion()) / after.dispersion()) {
  for (const Volume* side : {before.newest(), after.newest()}) {
    if (side != nullptr && side->interior->dispersion != 1)
      bands = std::max(bands, side->interior->dispersion_samples);
  }
}

}  // namespace sdl
