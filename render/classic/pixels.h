#pragma once

#include "render/camera_rays.h"
#include "render/classic/context.h"
#include "render/film.h"
#include "render/settings.h"

namespace sdl::classic {

struct Rays;

/// Takes samples of the picture.
class Eye {
 public:
  Eye(Context& context, const RenderSettings& settings);

  /// What is seen at one point of the picture.
  SDL_KERNEL Pixel see(const Vec2& position);

  /// The same for many points. It is faster than a call for each, if they are neighbours.
  void see(const Packet<Vec2>& positions, int count, Packet<Pixel>& pixels);

  /// The same for a grid of points one pixel apart, whose rows go `stride` apart in `pixels`.
  void see_grid(const Vec2& top_left, int columns, int rows, Pixel* pixels, std::size_t stride);

  /// The mean over a pixel, the lens and the shutter.
  SDL_KERNEL Pixel see_blurred(int x, int y);
  SDL_KERNEL bool blurs() const { return context_.scene.camera.lens.blurs() || context_.scene.has_motion; }

 private:
  void see_block(const Vec2& top_left, int columns, int rows, Pixel* pixels, std::size_t stride);
  bool aim(const Packet<Vec2>& positions, Rays& rays, Volumes& volumes) const;
  SDL_KERNEL Pixel see_through_any_camera(const Vec2& position);
  SDL_KERNEL std::optional<Pixel> follow(const CameraSample& sample);

  Context& context_;
  const RenderSettings& settings_;
  Vec2 picture_size_;
  double deviations_;
  Rgb mean_tint_;
  Volumes at_location_;
  Lineage from_location_;
  bool is_pinhole_;
  bool uses_packets_;
};

/// Fills a tile by the antialiasing method of `settings`.
void render_pixels(Context& context, const RenderSettings& settings, const PixelRect& tile, Film& film);

}  // namespace sdl::classic
