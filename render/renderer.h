#pragma once

#include <atomic>
#include <memory>

#include "render/film.h"
#include "render/settings.h"

namespace sdl {

struct Scene;

/// Renders a scene a tile at a time. A tile's pixels depend on nothing but the scene, the settings and the
/// tile, so tiles can go to any thread or machine, in any order.
class Renderer {
 public:
  static constexpr int tile_side = 32;

  /// Does whatever must precede the tiles, such as shooting photons, on all threads. Once `stop` is set,
  /// that and any tile in progress end soon, with pixels that must not be used.
  Renderer(const Scene& scene, const RenderSettings& settings, const std::atomic<bool>& stop);
  ~Renderer();

  int tile_count() const;
  PixelRect tile(int index) const;
  /// Safe to call from many threads at once, each with a stack of at least `stack_bytes`.
  void render_tile(int index, Film& film) const;

  static constexpr std::size_t stack_bytes = std::size_t{16} << 20;

 private:
  struct State;
  std::unique_ptr<const State> state_;
};

}  // namespace sdl
