#pragma once

#include "render/shading/shadows.h"
#include "render/shading/surfaces.h"

namespace sdl {

/// Adds up the light on a point of a `shadow_catcher` twice: in the scene, and with only the catchers there.
/// So catchers cast no shadows on each other, and one that nothing shades has a share of exactly 1.
class ShadowMeter {
 public:
  SDL_KERNEL ShadowMeter(ShadingContext& context, const Ray& ray, const Hit& hit, const Volumes& volumes);
  ShadowMeter(const ShadowMeter&) = delete;
  ShadowMeter& operator=(const ShadowMeter&) = delete;

  /// `color` is what the point would show of it, if it were white and nothing were in the way. `through` is
  /// for whatever else other objects take, beyond their shadows.
  SDL_KERNEL void add(const Light& light, const LightRay& ray, const Rgb& color, const Rgb& through = Rgb(1));

  SDL_KERNEL float cosine_to(const Vec3& direction) const {
    return static_cast<float>(std::max(0.0, dot(surface.normals()[0], direction)));
  }

  /// Of the light so far, what other objects let reach the point. 1 if there is none.
  SDL_KERNEL Rgb share() const;

  const SurfacePoint surface;
  const Receiver receiver;

 private:
  ShadingContext& context_;
  const SceneView stage_;
  const RenderSetup stage_setup_;
  ShadingContext on_stage_;
  Rgb open_{0};
  Rgb shaded_{0};
};

}  // namespace sdl
