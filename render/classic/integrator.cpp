#include "render/classic/integrator.h"

#include "core/memory/arena.h"
#include "render/camera/camera_rays.h"
#include "render/classic/antialiasing.h"
#include "render/classic/eye.h"
#include "render/classic/radiosity/radiosity.h"
#include "render/photons/photons.h"

namespace sdl::classic {

namespace {

class EyeSource final : public SampleSource {
 public:
  explicit EyeSource(Eye& eye) : eye_(eye) {}

  void see_grid(const Vec2& top_left, int columns, int rows, Pixel* pixels, std::size_t stride) override {
    eye_.see_grid(top_left, columns, rows, pixels, stride);
  }
  void see(std::span<const Vec2> positions, Pixel* pixels) override { eye_.see(positions, pixels); }
  bool is_interrupted() const override { return eye_.stopped(); }

 private:
  Eye& eye_;
};

}  // namespace

struct ClassicIntegrator::State {
  State(const SceneView& scene, const RenderSettings& settings, const std::atomic<bool>& stop)
      : plan{&scene, settings, mean_lens_tint(scene.camera)}, setup(plan.setup(stop, limits)) {}

  Plan plan;
  LimitLog limits;
  RenderSetup setup;
  Arena arena;
};

ClassicIntegrator::ClassicIntegrator(const SceneView& scene, const RenderSettings& settings,
                                     const std::atomic<bool>& stop, Preparation& preparation)
    : state_(std::make_unique<State>(scene, settings, stop)) {
  const RenderSetup& setup = state_->setup;
  Prepass& prepass = state_->plan.prepass;
  setup.limits.note_if(scene.atmosphere.media.size() > limits::media_at_a_point, LimitLog::Limit::Media);
  if (scene.has_principled) prepass.sky = SkyLight::of(scene);
  if (scene.settings.photons && setup.features.radiosity)
    prepass.photons = prepare_photons(state_->arena, setup, preparation);
  if (scene.settings.radiosity && setup.features.radiosity)
    prepass.irradiance = gather_radiosity(state_->arena, setup, state_->plan, preparation);
}

ClassicIntegrator::~ClassicIntegrator() = default;

std::vector<std::string> ClassicIntegrator::warnings() const { return state_->setup.limits.warnings(); }

const Plan& ClassicIntegrator::plan() const { return state_->plan; }

void ClassicIntegrator::render(const PixelRect& tile, Film& film) const {
  const Plan& plan = state_->plan;
  ClassicContext context(state_->setup, plan.prepass);
  Eye eye(context, plan);
  if (plan.scene->is_blurred()) return eye.see_blurred(tile, film);
  EyeSource source(eye);
  render_pixels(source, plan.settings.antialiasing, plan.scene->settings, tile, film);
}

Pixel ClassicIntegrator::see(const Vec2& position) const {
  ClassicContext context(state_->setup, state_->plan.prepass);
  return Eye(context, state_->plan).take_sample(position);
}

}  // namespace sdl::classic
