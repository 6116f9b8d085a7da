#pragma once

#include <optional>

#include "core/packet.h"
#include "scene/camera.h"

namespace sdl {

/// Where and when a camera ray starts. `lens` and `time` are in [0, 1).
struct CameraSample {
  Vec2 pixel;  ///< From the picture's top left corner; pixel centres are at halves.
  Vec2 lens{0.5};
  double time = 0;
  int mesh_ray = 0;  ///< Which of a mesh camera's rays for the pixel.
};

struct CameraRay {
  Ray ray;
  Rgb tint{1};  ///< Of a `bokeh`, whose mean brightness the caller divides out.
};

/// Nothing for a sample outside a round picture.
SDL_LARGE_KERNEL std::optional<CameraRay> camera_ray(const Camera& camera, const Vec2& picture_size,
                                                     const CameraSample& sample);

/// The mean of `CameraRay::tint` over the lens.
Rgb mean_lens_tint(const Camera& camera);

/// From -½ to ½, with y up.
SDL_KERNEL inline Vec2 screen_point(const Vec2& picture_size, const Vec2& pixel) {
  return {pixel.x / picture_size.x - 0.5, 0.5 - pixel.y / picture_size.y};
}

/// Whether `find_camera_rays` serves.
SDL_KERNEL inline bool aims_packets(const Camera& camera) {
  using Projection = Camera::Projection;
  return camera.projection != Projection::Mesh && camera.projection != Projection::UserDefined &&
         camera.lens.bokeh == nullptr;
}

/// `camera_ray` in lanes, but for the times. `inside` is 0 for a sample that has no ray.
void find_camera_rays(const Camera& camera, const Vec2& picture_size, const Packet<Vec2>& pixels,
                      const Packet<Vec2>& lens_samples, int count, Packet<Vec3>& origins,
                      Packet<Vec3>& directions, Packet<int>& inside);

SDL_KERNEL inline bool is_pinhole(const Camera& camera) {
  return camera.projection == Camera::Projection::Perspective && !camera.lens.blurs() &&
         camera.normal == nullptr;
}

/// `camera_ray`, for the usual camera.
SDL_KERNEL inline Ray pinhole_ray(const Camera& camera, const Vec2& screen) {
  return {camera.location,
          unit_or(camera.direction + (screen.x * camera.right + screen.y * camera.up), {0, 0, 1})};
}

}  // namespace sdl
