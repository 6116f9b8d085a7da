#pragma once

#include "render/camera/camera_rays.h"
#include "render/path/sampler.h"
#include "render/settings.h"
#include "scene/mesh_camera.h"

namespace sdl::path {

/// One sample of a pixel, as it leaves the camera.
struct EyeSample {
  Sampler sampler;
  double hue;  ///< From 0 to 1 across the spectrum.
  std::optional<CameraRay> primary;

  SDL_KERNEL static Sampler sampler_of(int x, int y, int index) {
    return {static_cast<std::uint64_t>(y) << 32 | static_cast<std::uint32_t>(x),
            static_cast<std::uint32_t>(index)};
  }

  SDL_KERNEL EyeSample(const Camera& camera, const RenderSettings& settings, int x, int y, int index)
      : sampler(sampler_of(x, y, index)) {
    const Vec2 time_and_hue = sampler.pair(Draw::TimeAndHue);
    hue = time_and_hue.y;
    primary = camera_ray(
        camera, Vec2(settings.width, settings.height),
        {Vec2(x, y) + sampler.pair(Draw::Pixel), camera.lens.blurs() ? sampler.pair(Draw::Lens) : Vec2(0.5),
         time_and_hue.x, camera.mesh != nullptr ? index % camera.mesh->rays_per_pixel : 0});
  }
};

}  // namespace sdl::path
