#include "render/path/integrator.h"

#include "core/memory/arena.h"
#include "render/path/eye.h"
#include "render/path/scattering/material.h"
#include "render/path/survey.h"
#include "render/path/tracer.h"

namespace sdl::path {
namespace {

/// Passes double the count of samples until they are this long.
constexpr int doubling_passes = 6;
constexpr int longest_pass = 1 << (doubling_passes - 1);

/// Whether the standard error is above half a step of an 8-bit picture, whose steps grow about as the square
/// root of the light.
bool is_noisy(const PixelSum& sum) {
  const auto count = static_cast<float>(sum.count);
  const glm::vec4 mean = sum.values / count;
  const glm::vec4 variance = (sum.squares / count - mean * mean) / count;
  const glm::vec4 excess = variance - 1.6e-5F * max(max(abs(mean), mean * mean), 1e-3F);
  return std::max(max_component(Rgb(excess)), excess.w) > 0;
}

/// A pixel's own samples may all have missed something rare, so it goes on while any near it is noisy.
std::vector<bool> unsettled_pixels(const TileSums& sums, int width, int height) {
  constexpr int reach = 3;
  std::vector<bool> unsettled(sums.size());
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (!is_noisy(sums[y * width + x])) continue;
      for (int j = std::max(0, y - reach); j <= std::min(height - 1, y + reach); ++j) {
        for (int i = std::max(0, x - reach); i <= std::min(width - 1, x + reach); ++i)
          unsettled[j * width + i] = true;
      }
    }
  }
  return unsettled;
}

/// Shadows are asked for one point of a light at a time, and leave media to the path tracer.
constexpr Features lamp_features{
    .area_lights = false, .media = false, .radiosity = false, .subsurface = false};

}  // namespace

struct PathIntegrator::State {
  State(const SceneView& scene, const RenderSettings& render_settings, const std::atomic<bool>& stop_flag)
      : settings(render_settings),
        stop(stop_flag),
        own(scene.settings.path_tracing.value_or(PathSettings{})),
        samples(settings.samples.value_or(own.samples)),
        found(survey(scene)),
        setup{scene, lamp_features, false, stop, limits},
        world{scene,
              setup,
              settings.light_sampling ? Emitters(arena, setup) : Emitters(),
              settings.light_sampling ? SkySampler(arena, scene) : SkySampler(),
              own.max_bounces,
              settings.alpha,
              found.has_media,
              settings.clamp.value_or(infinity)},
        mean_tint(mean_lens_tint(scene.camera)) {}

  glm::vec4 sample(PathContext& context, int x, int y, int index) const {
    const EyeSample eye(world.scene.camera, settings, x, y, index);
    if (!eye.primary) return {0, 0, 0, 1};
    if (is_black(eye.primary->tint)) return glm::vec4(0);
    context.sampler = eye.sampler;
    context.shading.random = Random(context.sampler.random.bits());
    const Pixel seen = trace(context, eye.primary->ray, static_cast<int>(eye.hue * spectral_bands));
    // One bad sample must not spread through a pixel's mean.
    if (!std::isfinite(sum_of_magnitudes(seen.color) + seen.transparency)) return glm::vec4(0);
    return {seen.color * eye.primary->tint / mean_tint, seen.transparency};
  }

  /// They are summed apart first, so that a long run's total does not swallow them.
  void add_samples(PathContext& context, int x, int y, int count, PixelSum& sum) const {
    PixelSum added;
    for (; added.count < count; ++added.count) {
      const glm::vec4 value = sample(context, x, y, sum.count + added.count);
      added.values += value;
      added.squares += value * value;
    }
    sum = {sum.values + added.values, sum.squares + added.squares, sum.count + count};
  }

  RenderSettings settings;
  const std::atomic<bool>& stop;
  PathSettings own;
  int samples;
  Arena arena;
  Survey found;
  LimitLog limits;
  RenderSetup setup;
  World world;
  Rgb mean_tint;
  std::atomic<std::uint64_t> rays = 0;
};

PathIntegrator::PathIntegrator(const SceneView& scene, const RenderSettings& settings,
                               const std::atomic<bool>& stop)
    : state_(std::make_unique<State>(scene, settings, stop)) {}

PathIntegrator::~PathIntegrator() = default;

int PathIntegrator::samples_after(int passes) const {
  const int unlimited =
      passes <= doubling_passes ? (1 << passes) / 2 : (passes - doubling_passes + 1) * longest_pass;
  return std::min(unlimited, state_->samples);
}

int PathIntegrator::pass_count() const {
  int passes = std::max(1, state_->samples / longest_pass);
  while (samples_after(passes) < state_->samples) ++passes;
  return passes;
}

void PathIntegrator::render_pass(int pass, const PixelRect& tile, TileSums& sums, Film& film) const {
  State& state = *state_;
  if (state.stop) return;
  sums.resize(static_cast<std::size_t>(tile.width()) * tile.height());
  const int done = samples_after(pass);
  const bool adapts = done >= std::max(longest_pass, state.samples / 16);
  const std::vector<bool> unsettled =
      adapts ? unsettled_pixels(sums, tile.width(), tile.height()) : std::vector(sums.size(), true);

  PathContext context(state.world);
  std::size_t index = 0;
  for (int y = tile.top; y < tile.bottom; ++y) {
    for (int x = tile.left; x < tile.right; ++x, ++index) {
      if (!unsettled[index] || state.stop.load(std::memory_order_relaxed)) continue;
      PixelSum& sum = sums[index];
      state.add_samples(context, x, y, samples_after(pass + 1) - done, sum);
      film.at(x, y) = sum.mean();
    }
  }
  state.rays += context.rays;
}

std::uint64_t PathIntegrator::rays_traced() const { return state_->rays; }

std::vector<std::string> PathIntegrator::warnings() const {
  std::vector<std::string> all = state_->limits.warnings();
  all.insert(all.begin(), state_->found.warnings.begin(), state_->found.warnings.end());
  return all;
}

}  // namespace sdl::path
