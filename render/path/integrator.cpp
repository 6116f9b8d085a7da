#include "render/path/integrator.h"

#include "core/memory/arena.h"
#include "render/camera/camera_rays.h"
#include "render/path/packets/wavefront.h"
#include "render/path/survey.h"
#include "render/path/world.h"
#include "render/photons/photons.h"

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

}  // namespace

struct PathIntegrator::State {
  State(const SceneView& scene, const RenderSettings& settings, const std::atomic<bool>& stop_flag)
      : stop(stop_flag),
        own(scene.settings.path_tracing.value_or(PathSettings{})),
        samples(settings.samples.value_or(own.samples)),
        found(survey(scene)),
        world({&scene, settings, mean_lens_tint(scene.camera), own.max_bounces, found.has_media}, stop,
              limits) {
    if (!settings.light_sampling) return;
    world.emitters = Emitters(arena, world.setup);
    world.sky = SkySampler(arena, scene);
  }

  const std::atomic<bool>& stop;
  PathSettings own;
  int samples;
  Arena arena;
  Survey found;
  LimitLog limits;
  World world;
  std::atomic<std::uint64_t> rays = 0;
};

PathIntegrator::PathIntegrator(const SceneView& scene, const RenderSettings& settings,
                               const std::atomic<bool>& stop, Preparation& preparation)
    : state_(std::make_unique<State>(scene, settings, stop)) {
  if (!scene.settings.photons || !Features::at_quality(settings.quality).radiosity) return;
  state_->world.photons =
      prepare_photons(state_->arena, {scene, {}, false, stop, state_->limits}, preparation);
}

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
  PathContext context(state_->world);
  const std::vector<SampleRun> runs = runs_of(pass, tile, sums);
  const std::vector<PixelSum> added = sums_of(context, runs);
  for (std::size_t i = 0; i < runs.size() && !context.shading.stopped(); ++i)
    add(runs[i], added[i], tile, sums, film);
  add_to_ray_count(context.rays);
}

const Plan& PathIntegrator::plan() const { return state_->world; }

std::vector<SampleRun> PathIntegrator::runs_of(int pass, const PixelRect& tile, TileSums& sums) const {
  sums.resize(static_cast<std::size_t>(tile.width()) * tile.height());
  const int done = samples_after(pass);
  const bool adapts = done >= std::max(longest_pass, state_->samples / 16);
  const std::vector<bool> unsettled =
      adapts ? unsettled_pixels(sums, tile.width(), tile.height()) : std::vector(sums.size(), true);
  std::vector<SampleRun> runs;
  std::size_t index = 0;
  for (int y = tile.top; y < tile.bottom; ++y) {
    for (int x = tile.left; x < tile.right; ++x, ++index) {
      if (unsettled[index]) runs.push_back({x, y, sums[index].count, samples_after(pass + 1) - done});
    }
  }
  return runs;
}

PixelSum PathIntegrator::take(const SampleRun& run) const {
  PathContext context(state_->world);
  return sum_of(context, run);
}

void PathIntegrator::add(const SampleRun& run, const PixelSum& added, const PixelRect& tile, TileSums& sums,
                         Film& film) {
  PixelSum& sum = sums[(run.y - tile.top) * tile.width() + run.x - tile.left];
  sum = {sum.values + added.values, sum.squares + added.squares, sum.count + added.count};
  film.at(run.x, run.y) = sum.mean();
}

void PathIntegrator::add_to_ray_count(std::uint64_t rays) const { state_->rays += rays; }

std::uint64_t PathIntegrator::rays_traced() const { return state_->rays; }

std::vector<std::string> PathIntegrator::warnings() const {
  std::vector<std::string> all = state_->limits.warnings();
  all.insert(all.begin(), state_->found.warnings.begin(), state_->found.warnings.end());
  return all;
}

}  // namespace sdl::path
