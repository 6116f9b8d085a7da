#include "api/include/sdlrender/sdlrender.h"

#include <algorithm>

#include "core/error.h"
#include "core/limits.h"
#include "interpreter/interpret.h"
#include "io/picture_size.h"
#include "render/cpu/driver.h"
#include "render/film/develop.h"
#include "scene/scene.h"

namespace sdlrender {
namespace {

Diagnostic published(const sdl::Diagnostic& diagnostic) {
  const bool is_error = diagnostic.severity == sdl::Diagnostic::Severity::Error;
  return {is_error ? Diagnostic::Severity::Error : Diagnostic::Severity::Warning,
          diagnostic.place.file,
          diagnostic.place.line,
          diagnostic.place.column,
          diagnostic.message,
          sdl::to_text(diagnostic)};
}

sdl::RenderSettings with_options(sdl::RenderSettings settings, const RenderOptions& options) {
  using Integrator = RenderOptions::Integrator;
  if (options.antialias_threshold)
    settings.antialiasing = {.on = true, .threshold = *options.antialias_threshold};
  settings.alpha = options.alpha;
  if (options.integrator != Integrator::FromScene) {
    settings.integrator =
        options.integrator == Integrator::Path ? sdl::Integrator::Path : sdl::Integrator::Classic;
  }
  if (options.samples) settings.samples = std::clamp(*options.samples, 1, sdl::limits::path_samples);
  return settings;
}

}  // namespace

std::string Picture::png() const {
  return sdl::encode_image({.width = width,
                            .height = height,
                            .channels = 4,
                            .samples8 = srgb,
                            .declared_gamma = sdl::Gamma::srgb()});
}

struct Scene::State {
  std::shared_ptr<const sdl::Scene> scene;
  sdl::RenderSettings settings;
  std::vector<Diagnostic> diagnostics;
  std::string debug_text;
};

Scene::Scene(const std::filesystem::path& path, std::optional<std::string> text, const LoadOptions& options) {
  const auto state = std::make_shared<State>();
  state_ = state;
  state->settings = {.width = options.width, .height = options.height};
  const sdl::SceneRequest request{
      .file = path,
      .text = std::move(text),
      .library_folders = options.library_folders,
      .declares = {options.declares.begin(), options.declares.end()},
      .width = options.width,
      .height = options.height,
      .clock = {.on = options.clock.has_value(), .value = options.clock.value_or(0)},
      .strict = options.strict,
      .sandbox = options.sandbox,
      .time_limit_seconds = options.time_limit_seconds,
      .cancelled = options.cancel,
      .on_warning = [&](const sdl::Diagnostic& warning) { state->diagnostics.push_back(published(warning)); },
      .on_debug = [&](std::string_view debug) { state->debug_text += debug; }};
  try {
    sdl::check_picture_size(options.width, options.height);
    sdl::with_threads(options.threads, [&] { state->scene = sdl::interpret(request); });
  } catch (const sdl::SceneError& error) {
    state->diagnostics.push_back(published(error.diagnostic));
  } catch (const sdl::InputError& error) {
    state->diagnostics.push_back(published({.message = error.what()}));
  }
}

Scene Scene::from_file(const std::filesystem::path& path, const LoadOptions& options) {
  return {path, std::nullopt, options};
}

Scene Scene::from_text(std::string text, const LoadOptions& options, const std::filesystem::path& name) {
  return {name, std::move(text), options};
}

Scene::operator bool() const { return state_->scene != nullptr; }
const std::vector<Diagnostic>& Scene::diagnostics() const { return state_->diagnostics; }
const std::string& Scene::debug_text() const { return state_->debug_text; }

std::optional<Picture> Scene::render(const RenderOptions& options) const {
  if (!*this) return std::nullopt;
  const std::atomic<bool> never = false;
  const std::atomic<bool>& stop = options.cancel != nullptr ? *options.cancel : never;
  const sdl::RenderSettings settings = with_options(state_->settings, options);
  sdl::Film film(settings.width, settings.height);
  sdl::with_threads(options.threads, [&] {
    const sdl::Renderer renderer(*state_->scene, settings, stop);
    int started = 0;
    double finished = 0;
    const auto next = [&] {
      return started < renderer.tile_count() ? std::optional(started++) : std::nullopt;
    };
    const auto report = [&](int) {
      if (options.on_progress) options.on_progress(++finished / renderer.tile_count());
    };
    sdl::render_tiles(renderer, film, {next, report}, stop);
  });
  if (stop) return std::nullopt;
  const auto develop = [&](sdl::ImageFile::Format file) {
    return sdl::develop(film, state_->scene->settings.gamma, {.file = file, .alpha = true});
  };
  return Picture{film.width, film.height, develop(sdl::ImageFile::Format::Png).samples8,
                 develop(sdl::ImageFile::Format::Exr).samples_float};
}

}  // namespace sdlrender
