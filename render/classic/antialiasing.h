#pragma once

#include <span>

#include "render/film/film.h"
#include "render/settings.h"
#include "scene/settings.h"

namespace sdl::classic {

/// Where a tile's samples come from: an `Eye`, whose members these follow, or a GPU.
class SampleSource {
 public:
  /// More points at once gain nothing.
  static constexpr std::size_t most_asked = 4096;

  virtual ~SampleSource() = default;
  /// A tile asks for at most one grid, before all else.
  virtual void see_grid(const Vec2& top_left, int columns, int rows, Pixel* pixels, std::size_t stride) = 0;
  virtual void see(std::span<const Vec2> positions, Pixel* pixels) = 0;
  /// Whether some samples so far were not the true ones, so that there is no point in going on.
  virtual bool is_interrupted() const = 0;
};

/// Fills a tile by the method of `settings`. Given the same samples, it always asks for the same further
/// ones.
void render_pixels(SampleSource& source, const Antialiasing& settings, const GlobalSettings& scene,
                   const PixelRect& tile, Film& film);

}  // namespace sdl::classic
