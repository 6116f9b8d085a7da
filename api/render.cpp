#include "api/render.h"

#include <algorithm>
#include <future>
#include <thread>

#include "api/picture.h"
#include "core/error.h"
#include "core/limits.h"
#include "render/cpu/driver.h"
#include "render/denoiser.h"
#include "render/passes.h"
#include "scene/scene.h"

namespace sdlrender {
namespace {

sdl::PixelRect pixels_of(const Region& region, int width, int height) {
  return {option_within("region's left", region.left, 0, width - 1),
          option_within("region's top", region.top, 0, height - 1),
          option_within("region's right", region.right, region.left + 1.0, width),
          option_within("region's bottom", region.bottom, region.top + 1.0, height)};
}

sdl::RenderSettings with_options(sdl::RenderSettings settings, const RenderOptions& options) {
  using Integrator = RenderOptions::Integrator;
  sdl::Antialiasing& antialiasing = settings.antialiasing;
  antialiasing.on = options.antialias_threshold.has_value();
  antialiasing.threshold = options.antialias_threshold.value_or(antialiasing.threshold);
  antialiasing.method = option_within("antialias_method", options.antialias_method, 1, 3);
  antialiasing.confidence = option_within("antialias_confidence", options.antialias_confidence, 0, 1);
  antialiasing.seed = options.seed;
  antialiasing.depth = option_within("antialias_depth", options.antialias_depth, 1, 9);
  antialiasing.gamma = option_within("antialias_gamma", options.antialias_gamma, 0.01, 100);
  antialiasing.jitter = option_within("jitter", options.jitter, 0, 100);
  settings.quality = option_within("quality", options.quality, 0, 11);
  if (options.region) settings.region = pixels_of(*options.region, settings.width, settings.height);
  settings.alpha = options.alpha;
  if (options.integrator != Integrator::FromScene) {
    settings.integrator =
        options.integrator == Integrator::Path ? sdl::Integrator::Path : sdl::Integrator::Classic;
  }
  if (options.samples) settings.samples = std::clamp(*options.samples, 1, sdl::limits::path_samples);
  settings.light_sampling = options.light_sampling;
  if (options.clamp) settings.clamp = option_within("clamp", *options.clamp, 0.001, 1e30);
  settings.device = options.device == RenderOptions::Device::Cuda ? sdl::Device::Cuda : sdl::Device::Cpu;
  return settings;
}

std::set<sdl::Pass> passes_named(const std::vector<std::string>& names) {
  std::set<sdl::Pass> passes;
  try {
    for (const std::string& name : names) passes.insert(sdl::pass_named(name));
  } catch (const sdl::InputError& error) {
    throw std::invalid_argument(error.what());
  }
  return passes;
}

/// A renderer watches one flag. Under a time limit, a thread sets that for either reason.
class Stop {
 public:
  explicit Stop(const RenderOptions& options)
      : cancel_(options.cancel != nullptr ? *options.cancel : never_) {
    if (!options.time_limit_seconds) return;
    const std::chrono::duration<double> limit(
        option_within("the time limit", *options.time_limit_seconds, 0.001, 1e8));
    timer_ = std::async(std::launch::async, [this, end = std::chrono::steady_clock::now() + limit] {
      while (!either_ && !cancel_ && std::chrono::steady_clock::now() < end)
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
      either_ = true;
    });
  }
  ~Stop() { either_ = true; }

  const std::atomic<bool>& cancel() const { return cancel_; }
  const std::atomic<bool>& flag() const { return timer_.valid() ? either_ : cancel_; }

 private:
  const std::atomic<bool> never_ = false;
  const std::atomic<bool>& cancel_;
  std::atomic<bool> either_ = false;
  std::future<void> timer_;  ///< Its destructor waits for the thread.
};

/// False if it was stopped before every pixel had a value.
bool expose(const sdl::Renderer& renderer, sdl::Film& film, const RenderOptions& options,
            const std::atomic<bool>& stop) {
  const auto report = [&](double share) {
    if (options.on_progress && !stop) options.on_progress(share);
  };
  if (stop) return false;
  if (renderer.pass_count() > 0) {
    sdl::render_passes(
        renderer, film, report, [] {}, stop);
    return renderer.passes_done() > 0;
  }
  int started = 0;
  int finished = 0;
  const auto next = [&] { return started < renderer.tile_count() ? std::optional(started++) : std::nullopt; };
  const auto count = [&](int) { report(static_cast<double>(++finished) / renderer.tile_count()); };
  sdl::render_tiles(renderer, film, {next, count}, stop);
  return finished == renderer.tile_count();
}

std::optional<Picture> render_here(const sdl::Scene& scene, const sdl::RenderSettings& settings,
                                   const RenderOptions& options) {
  const std::set<sdl::Pass> passes = passes_named(options.passes);
  std::optional<sdl::Denoiser> denoiser;
  if (options.denoise) denoiser.emplace();
  const auto negative = std::make_shared<Negative>(
      Negative{{settings.width, settings.height},
               scene.settings.gamma,
               {.alpha = options.alpha,
                .tone_map = static_cast<sdl::ToneMap>(options.tone_map),
                .exposure = option_within("exposure", options.exposure, -24, 24)}});
  const Stop stop(options);
  const sdl::Renderer renderer(scene, settings, stop.flag(), sdl::Preparation(scene.light_files));
  const bool is_whole = expose(renderer, negative->film, options, stop.flag());
  // The time limit must not cost the picture its passes.
  if (is_whole && !passes.empty())
    negative->passes = sdl::trace_passes(scene, settings, passes, stop.cancel());
  if (stop.cancel()) return std::nullopt;
  if (!is_whole) throw Error("the time limit was reached before every pixel was rendered");
  if (denoiser) denoiser->clean(scene, settings, negative->film);
  Picture picture = picture_from(negative);
  picture.warnings = renderer.warnings();
  return picture;
}

}  // namespace

std::optional<Picture> render_scene(const sdl::Scene& scene, const sdl::RenderSettings& size,
                                    const RenderOptions& options) {
  const sdl::RenderSettings settings = with_options(size, options);
  std::optional<Picture> picture;
  try {
    sdl::with_threads(options.threads, [&] { picture = render_here(scene, settings, options); });
  } catch (const sdl::InputError& error) {
    throw Error(error.what());
  }
  return picture;
}

}  // namespace sdlrender
