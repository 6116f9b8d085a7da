#include "api/include/sdlrender/sdlrender.h"

#include <algorithm>

#include "api/render.h"
#include "api/values.h"
#include "core/error.h"
#include "interpreter/interpret.h"
#include "interpreter/json/scene.h"
#include "io/picture_size.h"
#include "render/cpu/driver.h"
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

sdl::Clock clock_for(const LoadOptions& options) {
  if (!options.frame) return {.on = options.clock.has_value(), .value = options.clock.value_or(0)};
  const auto [number, count] = *options.frame;
  if (number < 1 || number > count)
    throw std::invalid_argument("a frame's number must be from 1 to the count");
  const double steps = std::max(count - 1, 1);
  return {.on = true,
          .value = options.clock.value_or((number - 1) / steps),
          .delta = count > 1 ? 1 / steps : 0,
          .final = 1,
          .frame = number,
          .initial_frame = 1,
          .final_frame = count};
}

}  // namespace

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
      .header = options.header,
      .library_folders = options.library_folders,
      .declares = {options.declares.begin(), options.declares.end()},
      .version = options.version,
      .width = options.width,
      .height = options.height,
      .clock = clock_for(options),
      .strict = options.strict,
      .sandbox = options.sandbox,
      .time_limit_seconds = options.time_limit_seconds,
      .cancelled = options.cancel,
      .on_start = [&](sdl::Evaluator& evaluator) { sdl::declare_values(evaluator, options.values); },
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
  const std::filesystem::path usual = sdl::looks_like_json(text) ? "scene.json" : "scene.sdl";
  return {name.empty() ? usual : name, std::move(text), options};
}

Scene::operator bool() const { return state_->scene != nullptr; }
const std::vector<Diagnostic>& Scene::diagnostics() const { return state_->diagnostics; }
const std::string& Scene::debug_text() const { return state_->debug_text; }

std::optional<Picture> Scene::render(const RenderOptions& options) const {
  if (!*this) return std::nullopt;
  return render_scene(*state_->scene, state_->settings, options);
}

}  // namespace sdlrender
