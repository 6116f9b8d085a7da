#pragma once

#include "render/camera/camera_rays.h"
#include "render/classic/context.h"
#include "render/classic/rays.h"
#include "render/film/film.h"
#include "render/settings.h"

namespace sdl::classic {

/// Roughly the quantile of a normal variable.
SDL_KERNEL inline double deviations_at(double confidence) {
  const double p = std::clamp(confidence, 1e-9, 1 - 1e-9);
  return 4.91 * (std::pow(p, 0.14) - std::pow(1 - p, 0.14));
}

/// Takes samples of the picture.
class Eye {
 public:
  SDL_KERNEL Eye(ClassicContext& context, const Plan& plan);

  /// What is seen at one point of the picture.
  SDL_KERNEL Pixel see(const Vec2& position);

  /// The same for many points. It is faster than a call for each, if neighbours, `spacing` pixels
  /// apart at most, follow each other.
  void see(std::span<const Vec2> positions, Pixel* pixels, double spacing = 1);

  /// The same for a grid of points one pixel apart, whose rows go `stride` apart in `pixels`.
  void see_grid(const Vec2& top_left, int columns, int rows, Pixel* pixels, std::size_t stride);

  /// The means over each pixel of a tile, the lens and the shutter.
  void see_blurred(const PixelRect& tile, Film& film);
  /// `see`; but in a blurred picture, the mean over the pixel that holds the point.
  SDL_KERNEL Pixel take_sample(const Vec2& position);

  bool stopped() const { return context_.stopped(); }

 private:
  template <int N>
  SDL_KERNEL void see_points(const Packet<Vec2, N>& positions, Count<N> count, Packet<Pixel, N>& pixels);
  template <int N>
  struct Samples;

  /// Gives how many samples lie inside the picture, which may be round: 0 or 1 for each lane.
  template <int N>
  SDL_KERNEL void follow(const Samples<N>& samples, Count<N> count, Packet<Pixel, N>& pixels,
                         Packet<int, N>& inside);
  template <int N>
  SDL_KERNEL void prepare_still(Rays<N>& rays, const Volumes& volumes,
                                const Packet<Vec2, N>& positions) const;
  template <int N>
  SDL_KERNEL void trace_still(Rays<N>& rays, const Volumes& volumes, const Packet<Vec2, N>& positions,
                              Packet<Pixel, N>& pixels);
  SDL_KERNEL bool is_still_pinhole() const {
    return is_pinhole(context_.scene.camera) && !context_.scene.has_motion;
  }
  template <int N>
  SDL_KERNEL void aim_pinhole(const Packet<Vec2, N>& positions, Count<N> count, Rays<N>& rays) const;
  /// `place(packet, positions)` sets the points of each packet, and gives their count. `keep(packet, pixels)`
  /// takes what they see.
  template <class Place, class Keep>
  void see_packets(int packets, Place place, Keep keep);
  /// Calls `finish(x, y, pixel)` for each of at most N pixels.
  template <int N, class Finish>
  SDL_KERNEL void see_blurred_block(const PixelRect& block, Finish finish);

  ClassicContext& context_;
  const RenderSettings& settings_;
  Vec2 picture_size_;
  Rgb mean_tint_;
  Volumes at_location_;
};

}  // namespace sdl::classic
