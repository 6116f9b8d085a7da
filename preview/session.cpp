#include "preview/session.h"

#include <fmt/format.h>
#include <malloc.h>

#include <utility>

#include "scene/scene.h"

namespace sdl::preview {
namespace {

SceneRequest with_inputs(SceneRequest request, const SceneInputs& inputs) {
  for (const auto& [name, value] : inputs.numbers)
    request.declares.emplace_back(name, fmt::format("{}", value));
  if (!inputs.clock) return request;
  Clock& clock = request.clock;
  clock.on = true;
  clock.value = *inputs.clock;
  if (clock.initial != clock.final) {
    const double done = saturate((clock.value - clock.initial) / (clock.final - clock.initial));
    clock.frame =
        static_cast<int>(std::lround(glm::mix<double>(clock.initial_frame, clock.final_frame, done)));
  }
  return request;
}

/// For the exception in flight.
Diagnostic describe_failure() {
  try {
    throw;
  } catch (const SceneError& error) {
    return error.diagnostic;
  } catch (const std::bad_alloc&) {
    return {.message = "out of memory"};
  } catch (const std::exception& error) {
    return {.message = error.what()};
  }
}

}  // namespace

Session::Session(const Request& request) : request_(request), painter_(request.denoise) {
  state_.settings = request.render;
  state_.settings.region.reset();
}

void Session::publish() {
  ++state_.version;
  changed_.notify_all();
}

void Session::change(Effect effect, const std::function<void(State&)>& edit) {
  const std::scoped_lock lock(mutex_);
  edit(state_);
  if (effect == Effect::Read) needs_reading_ = true;
  if (effect == Effect::Paint) picture_is_current_ = false;
  if (effect != Effect::None) {
    needs_painting_ = true;
    ++state_.revision;
    state_.activity = effect == Effect::Read ? State::Activity::Reading : State::Activity::Rendering;
    state_.progress = 0;
  }
  publish();
}

void Session::wait_for_news(int version) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, std::chrono::seconds(10), [&] { return state_.version != version; });
}

void Session::wait_for_work() {
  const auto has_work = [&] { return needs_reading_ || needs_painting_; };
  std::unique_lock lock(mutex_);
  if (changed_.wait_for(lock, std::chrono::seconds(1), has_work)) return;
  // Each reading has a thread, and so a heap, of its own. Together they would keep many scenes' memory.
  malloc_trim(0);
  changed_.wait(lock, has_work);
}

void Session::work() {
  for (;;) {
    wait_for_work();
    try {
      needs_reading_ ? read() : paint();
    } catch (const std::exception&) {
      change(Effect::None, [](State& state) {
        state.error = describe_failure();
        state.activity = State::Activity::Idle;
        state.answered = state.revision;
      });
    }
  }
}

void Session::read() {
  std::unique_lock lock(mutex_);
  needs_reading_ = false;
  const bool follows_slider = std::exchange(last_inputs_, state_.inputs) != state_.inputs;
  SceneRequest request = with_inputs(request_.scene, state_.inputs);
  lock.unlock();

  std::vector<Diagnostic> warnings;
  std::optional<Diagnostic> error;
  std::unique_ptr<Editor> editor;
  request.cancelled = &needs_reading_;
  request.on_warning = [&](const Diagnostic& warning) { warnings.push_back(warning); };
  if (follows_slider) request.on_debug = nullptr;
  try {
    editor = std::make_unique<Editor>(std::make_unique<Reading>(std::move(request), watcher));
  } catch (const std::exception&) {
    error = describe_failure();
  }
  if (error && needs_reading_) return;
  if (!error && request_.on_read) request_.on_read();
  if (!follows_slider) {
    painter_.forget_speed();
    std::for_each(warnings.begin(), warnings.end(), request_.on_diagnostic);
    if (error) request_.on_diagnostic(*error);
  }

  lock.lock();
  state_.error = std::move(error);
  state_.scene_warnings = std::move(warnings);
  if (editor) editor = adopt(std::move(editor), follows_slider);
  needs_painting_ = true;
  publish();
  lock.unlock();  // Freeing the old scene takes time.
}

std::unique_ptr<Editor> Session::adopt(std::unique_ptr<Editor> editor, bool follows_slider) {
  picture_is_current_ = false;
  if (state_.editor) {
    const Editor& earlier = *state_.editor;
    const bool lost_moves = !editor->take_over(earlier);
    if (lost_moves) state_.notify("Unsaved moves were dropped, because their file or shape changed.");
    // A camera or a default that the user has just written in the file is the one they want to see.
    if (follows_slider || editor->has_camera_of(earlier)) editor->viewpoint.follow(earlier.viewpoint);
    const auto is_outdated = [&](const auto& number) {
      const auto* const before = earlier.reading().find_default(number.first);
      const auto* const now = editor->reading().find_default(number.first);
      return before == nullptr || now == nullptr || now->written != before->written;
    };
    if (std::erase_if(state_.inputs.numbers, is_outdated) > 0) needs_reading_ = true;
  }
  return std::exchange(state_.editor, std::move(editor));
}

void Session::paint() {
  const auto start = std::chrono::steady_clock::now();
  std::unique_lock lock(mutex_);
  if (needs_reading_) return;
  needs_painting_ = false;
  const int revision = state_.revision;
  if (state_.editor && !picture_is_current_) {
    const Scene& scene = state_.editor->prepare();
    const RenderSettings settings = state_.settings;
    state_.activity = State::Activity::Rendering;
    publish();
    lock.unlock();

    const auto show = [&](const Film& film) {
      ImageFile image = develop(film, scene.settings.gamma, request_.picture);
      change(Effect::None, [&](State& state) {
        state.picture =
            std::make_shared<const EncodedPicture>(EncodedPicture{state.version, std::move(image)});
        state.answered = revision;
      });
    };
    const auto note_progress = [&](double done) {
      change(Effect::None, [&](State& state) { state.progress = done; });
    };
    const auto warn = [&](const std::vector<std::string>& messages) {
      change(Effect::None, [&](State& state) {
        state.render_warnings.clear();
        for (const std::string& message : messages) state.render_warnings.push_back({.message = message});
      });
    };
    painter_.paint(scene, settings, {show, note_progress, warn}, needs_painting_);

    lock.lock();
    if (needs_painting_) return;
    picture_is_current_ = true;
    state_.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  state_.activity = State::Activity::Idle;
  state_.answered = revision;
  publish();
}

}  // namespace sdl::preview
