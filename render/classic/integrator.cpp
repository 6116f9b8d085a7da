#include "render/classic/integrator.h"

#include "core/arena.h"
#include "render/classic/photons.h"
#include "render/classic/pixels.h"
#include "render/classic/radiosity.h"

namespace sdl::classic {

struct Integrator::State {
  RenderSettings settings;
  Shared shared;
  Arena arena;
};

Integrator::Integrator(const SceneView& scene, const RenderSettings& settings, const std::atomic<bool>& stop)
    : state_(new State{settings,
                       {scene, Features::at_quality(settings.quality), settings.alpha, stop,
                        settings.packets && !scene.has_motion}}) {
  Shared& shared = state_->shared;
  if (scene.settings.photons && shared.features.radiosity)
    shared.photons = shoot_photons(state_->arena, shared);
  if (scene.settings.radiosity && shared.features.radiosity)
    shared.irradiance = gather_radiosity(state_->arena, shared, settings);
}

Integrator::~Integrator() = default;

void Integrator::render(const PixelRect& tile, Film& film) const {
  Context context(state_->shared);
  render_pixels(context, state_->settings, tile, film);
}

}  // namespace sdl::classic
