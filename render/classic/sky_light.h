#pragma once

#include "scene/view.h"

namespace sdl::classic {

/// The light of the whole sky on a matte surface, without shadows, as its first four spherical harmonics. It
/// is the ambient light of a `principled` finish.
struct SkyLight {
  Rgb mean{0};
  Rgb slopes[3] = {};  ///< Along x, y and z.

  static SkyLight of(const SceneView& scene);

  SDL_KERNEL Rgb on(const Vec3f& normal) const {
    return glm::max(mean + slopes[0] * normal.x + slopes[1] * normal.y + slopes[2] * normal.z, 0.0F);
  }
};

}  // namespace sdl::classic
