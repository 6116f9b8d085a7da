#pragma once

#include "render/camera_rays.h"
#include "render/classic/context.h"
#include "render/film.h"
#include "render/settings.h"

namespace sdl::classic {

/// Takes samples of the picture.
class Eye {
 public:
  Eye(Context& context, const RenderSettings& settings);

  /// What is seen at one point of the picture.
  SDL_KERNEL Pixel see(const Vec2& position);

  /// The same for a grid of points one pixel apart, whose rows go `stride` apart in `pixels`. It is faster
  /// than a call for each, since neighbours share their walks through the tree.
  SDL_KERNEL void see_grid(const Vec2& top_left, int columns, int rows, Pixel* pixels, std::size_t stride);

  /// The mean over a pixel, the lens and the shutter.
  SDL_KERNEL Pixel see_blurred(int x, int y);
  SDL_KERNEL bool blurs() const { return context_.scene.camera.lens.blurs() || context_.scene.has_motion; }

 private:
  struct Bundle;

  SDL_KERNEL void see_bundle(const Vec2& top_left, int columns, int rows, Pixel* pixels, std::size_t stride);
  SDL_KERNEL void aim(Bundle& bundle) const;
  SDL_KERNEL void find_hits(Bundle& bundle) const;
  SDL_KERNEL Pixel see_through_any_camera(const Vec2& position);
  SDL_KERNEL std::optional<Pixel> follow(const CameraSample& sample);

  Context& context_;
  const RenderSettings& settings_;
  Vec2 picture_size_;
  double deviations_;
  Rgb mean_tint_;
  Volumes at_location_;
  Lineage from_location_{{&at_location_}};
  bool is_pinhole_;
};

/// Fills a tile by the antialiasing method of `settings`.
void render_pixels(Context& context, const RenderSettings& settings, const PixelRect& tile, Film& film);

}  // namespace sdl::classic
