#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "render/film/film.h"
#include "render/preparation.h"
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
  Renderer(const Scene& scene, const RenderSettings& settings, const std::atomic<bool>& stop,
           Preparation preparation = Preparation());
  ~Renderer();

  int tile_count() const;
  PixelRect tile(int index) const;
  /// On the CPU, safe to call from many threads at once, each with a stack of at least `stack_bytes`.
  void render_tiles(std::span<const int> indices, Film& film) const;
  void render_tile(int index, Film& film) const { render_tiles({&index, 1}, film); }

  /// A GPU takes one call at a time, of many tiles. How many suit it follows from the calls so far.
  bool is_on_gpu() const;
  int tiles_at_once() const;
  /// Throws `InputError` at once if a `Renderer` with these settings would, for want of its device.
  static void check_device(const RenderSettings& settings);

  /// The path tracer can also improve the whole picture, pass after pass, to the same end. Each pass of a
  /// tile must follow the one before. Even one that is stopped leaves pixels that can be used.
  int pass_count() const;  ///< 0 under the classic integrator.
  int samples_after(int passes) const;
  /// Does nothing for a tile that has had that pass.
  void render_pass(int pass, std::span<const int> indices, Film& film) const;
  /// The passes that every tile has finished.
  int passes_done() const;
  /// A tile's finished passes, from which another run can go on to the same pixels. Empty if it has none.
  std::string packed_passes(int index) const;
  /// Throws `InputError` if the bytes do not fit.
  void unpack_passes(std::string_view bytes, int index, Film& film) const;
  static constexpr std::size_t packed_bytes_per_pixel = 36;

  /// Names what the scene uses, and this integrator does not render, and the limits that have changed
  /// the picture so far.
  std::vector<std::string> warnings() const;
  /// Only the path tracer counts them.
  std::uint64_t rays_traced() const;

  /// Shading needs a tenth of this. The rest is for textures and CSG that nest as deep as they may.
  static constexpr std::size_t stack_bytes = std::size_t{4} << 20;
  /// The most that a thread's work list may take. Little of it is ever touched.
  static constexpr std::size_t work_list_bytes = std::size_t{8} << 20;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sdl
