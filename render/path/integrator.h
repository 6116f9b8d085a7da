#pragma once

#include <atomic>
#include <glm/vec4.hpp>
#include <memory>
#include <string>

#include "render/film/film.h"
#include "render/settings.h"

namespace sdl {
struct SceneView;
}

namespace sdl::path {

/// The samples that a pixel has had: colour, then transparency.
struct PixelSum {
  glm::vec4 values{0};
  glm::vec4 squares{0};
  int count = 0;

  Pixel mean() const {
    const glm::vec4 mean = values / static_cast<float>(count);
    return {Rgb(mean), mean.w};
  }
};

/// Row by row. Empty before a tile's first pass.
using TileSums = std::vector<PixelSum>;

/// The path tracer. A tile gets its samples in passes, each of which leaves a usable picture.
class PathIntegrator {
 public:
  PathIntegrator(const SceneView& scene, const RenderSettings& settings, const std::atomic<bool>& stop);
  ~PathIntegrator();

  int pass_count() const;
  /// Of each pixel that is still noisy, after that many passes.
  int samples_after(int passes) const;
  /// A tile's passes must come in order.
  void render_pass(int pass, const PixelRect& tile, TileSums& sums, Film& film) const;

  std::uint64_t rays_traced() const;
  std::vector<std::string> warnings() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sdl::path
