#include "render/classic/integrator.h"

#include "core/arena.h"
#include "render/classic/photons.h"
#include "render/classic/pixels.h"
#include "render/classic/radiosity.h"

namespace sdl::classic {

struct Integrator::State {
  State(const SceneView& scene, const RenderSettings& chosen, const std::atomic<bool>& stop)
      : settings(chosen), shared{scene,  Features::at_quality(settings.quality), settings.alpha, stop,
                                 limits, settings.packets && !scene.has_motion} {}

  RenderSettings settings;
  LimitLog limits;
  Shared shared;
  Arena arena;
};

Integrator::Integrator(const SceneView& scene, const RenderSettings& settings, const std::atomic<bool>& stop)
    : state_(std::make_unique<State>(scene, settings, stop)) {
  Shared& shared = state_->shared;
  shared.limits.note_if(scene.atmosphere.media.size() > limits::media_at_a_point, LimitLog::Limit::Media);
  if (scene.settings.photons && shared.features.radiosity)
    shared.photons = shoot_photons(state_->arena, shared);
  if (scene.settings.radiosity && shared.features.radiosity)
    shared.irradiance = gather_radiosity(state_->arena, shared, settings);
}

Integrator::~Integrator() = default;

std::vector<std::string> Integrator::warnings() const { return state_->shared.limits.warnings(); }

void Integrator::render(const PixelRect& tile, Film& film) const {
  Context context(state_->shared);
  render_pixels(context, state_->settings, tile, film);
}

}  // namespace sdl::classic
