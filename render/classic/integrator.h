#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "render/film/film.h"
#include "render/settings.h"

namespace sdl {
struct Preparation;
struct SceneView;
}  // namespace sdl

namespace sdl::classic {

struct Plan;

/// POV-Ray's way of rendering. Making one shoots the photons and gathers the radiosity.
class ClassicIntegrator {
 public:
  ClassicIntegrator(const SceneView& scene, const RenderSettings& settings, const std::atomic<bool>& stop,
                    Preparation& preparation);
  ~ClassicIntegrator();

  std::vector<std::string> warnings() const;
  void render(const PixelRect& tile, Film& film) const;

  const Plan& plan() const;
  /// One sample, as `Eye::take_sample`.
  Pixel see(const Vec2& position) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sdl::classic
