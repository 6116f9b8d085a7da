#include "render/classic/integrator.h"

#include "core/arena.h"
#include "render/classic/pixels.h"

namespace sdl::classic {

struct Integrator::State {
  RenderSettings settings;
  Shared shared;
  Arena arena;
};

Integrator::Integrator(const SceneView& scene, const RenderSettings& settings, const std::atomic<bool>& stop)
    : state_(new State{settings, {scene, Features::at_quality(settings.quality), settings.alpha, stop}}) {}

Integrator::~Integrator() = default;

void Integrator::render(const PixelRect& tile, Film& film) const {
  Context context(state_->shared);
  render_pixels(context, state_->settings, tile, film);
}

}  // namespace sdl::classic
