#include "preview/painter.h"

#include <chrono>

#include "render/cpu/driver.h"
#include "scene/scene.h"

namespace sdl::preview {
namespace {

constexpr int coarsest_width = 50;
constexpr double unnoticed_seconds = 0.04;
constexpr double seconds_between_updates = 0.15;

struct Stopwatch {
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();

  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
};

RenderSettings draft_of(RenderSettings settings, int coarseness) {
  settings.width = (settings.width + coarseness - 1) / coarseness;
  settings.height = (settings.height + coarseness - 1) / coarseness;
  if (std::optional<PixelRect>& region = settings.region) {
    region = {region->left / coarseness, region->top / coarseness,
              (region->right + coarseness - 1) / coarseness, (region->bottom + coarseness - 1) / coarseness};
  }
  settings.antialiasing.on = false;
  settings.samples = 1;
  // Radiosity and photons are worked out before the first pixel, however few pixels there are.
  settings.quality = std::min(settings.quality, 8);
  return settings;
}

void copy_scaled(const Film& from, Film& to, const PixelRect& part) {
  for (int y = part.top; y < part.bottom; ++y) {
    const int row = static_cast<int>(std::int64_t{y} * from.height / to.height);
    for (int x = part.left; x < part.right; ++x) {
      to.at(x, y) = from.at(static_cast<int>(std::int64_t{x} * from.width / to.width), row);
    }
  }
}

void render_all(const Renderer& renderer, Film& film, const std::function<void(int)>& on_done,
                const std::atomic<bool>& stop) {
  int started = 0;
  const auto next = [&] { return started < renderer.tile_count() ? std::optional(started++) : std::nullopt; };
  render_tiles(renderer, film, {next, on_done}, stop);
}

/// Finished tiles replace the draft.
void refine_by_tiles(const Renderer& renderer, const Film& draft, Film& film,
                     const Painter::Audience& audience, const std::atomic<bool>& stop) {
  Film shown(film.width, film.height);
  copy_scaled(draft, shown, {0, 0, film.width, film.height});
  Stopwatch since_shown;
  double done = 0;
  const auto add_tile = [&](int tile) {
    copy_scaled(film, shown, renderer.tile(tile));
    ++done;
    if (since_shown.seconds() < seconds_between_updates) return;
    audience.on_progress(done / renderer.tile_count());
    audience.on_film(shown);
    since_shown = {};
  };
  render_all(renderer, film, add_tile, stop);
}

void refine_by_passes(const Renderer& renderer, Film& film, const Painter::Audience& audience,
                      const std::atomic<bool>& stop) {
  const int passes = renderer.pass_count();
  Stopwatch since_shown;
  for (int pass = 0; pass < passes; ++pass) {
    render_pass(
        renderer, pass, film, [](int) {}, stop);
    if (stop) return;
    if (pass > 0 && since_shown.seconds() < seconds_between_updates) continue;
    audience.on_progress(static_cast<double>(renderer.samples_after(pass + 1)) /
                         renderer.samples_after(passes));
    audience.on_film(film);
    since_shown = {};
  }
}

}  // namespace

Painter::Painter(bool denoise) {
  if (denoise) denoiser_.emplace();
}

int Painter::next_coarseness(const RenderSettings& settings, int last) const {
  const double pixels = static_cast<double>(settings.width) * settings.height;
  const double quick = std::ceil(std::sqrt(pixels * seconds_per_pixel_ / unnoticed_seconds));
  const int coarsest = last > 0 ? last / 2 : std::max(settings.width, settings.height) / coarsest_width;
  // There is always one draft, since the picture itself may first need photons.
  return std::max(static_cast<int>(std::min<double>(quick, coarsest)), last > 0 ? 1 : 2);
}

void Painter::paint(const Scene& scene, const RenderSettings& settings, const Audience& audience,
                    const std::atomic<bool>& stop) {
  Film draft(1, 1);
  for (int coarseness = 0; (coarseness = next_coarseness(settings, coarseness)) > 1;) {
    const RenderSettings small = draft_of(settings, coarseness);
    const Renderer renderer(scene, small, stop);
    const Stopwatch stopwatch;
    draft = Film(small.width, small.height);
    render_all(
        renderer, draft, [](int) {}, stop);
    const double pace = stopwatch.seconds() / static_cast<double>(draft.pixels.size());
    seconds_per_pixel_ = stop ? std::max(pace, seconds_per_pixel_) : pace;
    if (stop) return;
    audience.on_film(draft);
  }

  Preparation preparation(scene.light_files);
  preparation.radiosity.save_nothing();
  preparation.photons.save_nothing();
  preparation.on_progress = audience.on_stage;
  const Renderer renderer(scene, settings, stop, std::move(preparation));
  audience.on_stage("", 0);
  if (stop) return;
  audience.on_warnings(renderer.warnings());
  Film film(settings.width, settings.height);
  if (renderer.pass_count() > 0) {
    refine_by_passes(renderer, film, audience, stop);
  } else {
    refine_by_tiles(renderer, draft, film, audience, stop);
  }
  if (denoiser_ && !stop) denoiser_->clean(scene, settings, film);
  if (!stop) audience.on_film(film);
}

}  // namespace sdl::preview
