#include "render/classic/integrator.h"

#include "core/memory/arena.h"
#include "render/classic/eye.h"
#include "render/classic/photons/photons.h"
#include "render/classic/radiosity/radiosity.h"

namespace sdl::classic {

struct ClassicIntegrator::State {
  State(const SceneView& scene, const RenderSettings& chosen, const std::atomic<bool>& stop)
      : settings(chosen), setup{scene,          Features::at_quality(settings.quality),
                                settings.alpha, stop,
                                limits,         settings.packets} {}

  RenderSettings settings;
  LimitLog limits;
  RenderSetup setup;
  Prepass prepass;
  Arena arena;
};

ClassicIntegrator::ClassicIntegrator(const SceneView& scene, const RenderSettings& settings,
                                     const std::atomic<bool>& stop)
    : state_(std::make_unique<State>(scene, settings, stop)) {
  const RenderSetup& setup = state_->setup;
  Prepass& prepass = state_->prepass;
  setup.limits.note_if(scene.atmosphere.media.size() > limits::media_at_a_point, LimitLog::Limit::Media);
  if (scene.has_principled) prepass.sky = SkyLight::of(scene);
  if (scene.settings.photons && setup.features.radiosity)
    prepass.photons = shoot_photons(state_->arena, setup);
  if (scene.settings.radiosity && setup.features.radiosity)
    prepass.irradiance = gather_radiosity(state_->arena, setup, prepass, settings);
}

ClassicIntegrator::~ClassicIntegrator() = default;

std::vector<std::string> ClassicIntegrator::warnings() const { return state_->setup.limits.warnings(); }

void ClassicIntegrator::render(const PixelRect& tile, Film& film) const {
  ClassicContext context(state_->setup, state_->prepass);
  render_pixels(context, state_->settings, tile, film);
}

}  // namespace sdl::classic
