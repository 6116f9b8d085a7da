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

/// Names the inputs, which are not in the text that an error shows.
void note_inputs(const SceneInputs& inputs, Diagnostic& error) {
  std::vector<std::string> values;
  if (inputs.clock) values.push_back(fmt::format("clock = {}", *inputs.clock));
  for (const auto& [name, value] : inputs.numbers) values.push_back(fmt::format("{} = {}", name, value));
  if (!values.empty())
    error.notes.push_back({{}, fmt::format("with the sliders at {}", fmt::join(values, ", "))});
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
}

void Session::publish() {
  ++state_.version;
  changed_.notify_all();
}

void Session::change(Effect effect, const std::function<void(State&)>& edit) {
  const std::scoped_lock lock(mutex_);
  edit(state_);
  if (effect == Effect::Settle) effect = state_.editor->needs_reading() ? Effect::Read : Effect::Paint;
  if (effect == Effect::Read) needs_reading_ = true;
  if (effect == Effect::Paint) picture_is_current_ = false;
  if (effect != Effect::None) {
    needs_painting_ = true;
    ++state_.revision;
    state_.activity = effect == Effect::Read ? State::Activity::Reading : State::Activity::Rendering;
    state_.stage.clear();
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
      const Diagnostic failure = describe_failure();
      request_.on_diagnostic(failure);
      change(Effect::None, [&](State& state) {
        state.error = failure;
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
  const bool is_echo = follows_slider || (state_.editor && state_.editor->needs_reading());
  SceneRequest request = with_inputs(request_.scene, state_.inputs);
  Moves moves = state_.editor ? state_.editor->moves_to_read_with() : Moves{};
  lock.unlock();

  std::vector<Diagnostic> warnings;
  std::optional<Diagnostic> error;
  auto editor = std::make_unique<Editor>();
  request.cancelled = &needs_reading_;
  request.on_warning = [&](const Diagnostic& warning) { warnings.push_back(warning); };
  if (is_echo) request.on_debug = nullptr;
  try {
    editor->read(std::move(request), watcher, std::move(moves));
  } catch (const std::exception&) {
    error = describe_failure();
    note_inputs(last_inputs_, *error);
  }
  if (error && needs_reading_) return;
  if (!error && request_.on_read) request_.on_read();
  if (!is_echo) painter_.forget_speed();

  lock.lock();
  if (reset_outdated_sliders(editor->reading(), !error)) {
    needs_reading_ = true;
    error.reset();
    editor.reset();
  }
  state_.error = error;
  state_.scene_warnings = warnings;
  if (error) warnings.push_back(*error);
  tell_terminal(warnings, is_echo);
  if (editor && !error) editor = adopt(std::move(editor));
  needs_painting_ = true;
  publish();
  lock.unlock();  // Freeing the old scene takes time.
}

bool Session::reset_outdated_sliders(const Reading& reading, bool is_whole) {
  const auto is_outdated = [&](const auto& number) {
    const Provenance::NumberDefault* const now = reading.find_default(number.first);
    return now != nullptr ? now->written != last_defaults_[number.first] : is_whole;
  };
  const bool any = std::erase_if(state_.inputs.numbers, is_outdated) > 0;
  for (const Provenance::NumberDefault& number : reading.defaults())
    last_defaults_[number.name] = number.written;
  return any;
}

void Session::tell_terminal(const std::vector<Diagnostic>& diagnostics, bool is_echo) {
  const std::set<std::string> told = std::exchange(last_told_, {});
  for (const Diagnostic& diagnostic : diagnostics) {
    // The message may hold a slider's value, and so differ at each step.
    const SourcePlace& place = diagnostic.place;
    const std::string key = fmt::format("{}:{}:{}:{}", place.file, place.line, place.column,
                                        static_cast<int>(diagnostic.severity));
    if (!is_echo || !told.contains(key)) request_.on_diagnostic(diagnostic);
    last_told_.insert(key);
  }
}

std::unique_ptr<Editor> Session::adopt(std::unique_ptr<Editor> editor) {
  picture_is_current_ = false;
  if (state_.editor) {
    const Editor::Losses losses = editor->take_over(*state_.editor);
    for (const std::string& move : losses.moves) {
      state_.losses.push_back(move + " was dropped, because its text has changed");
      request_.on_diagnostic({.severity = Diagnostic::Severity::Warning, .message = state_.losses.back()});
    }
    if (losses.view) state_.notify("The scene's camera has changed, so the view went back to it.");
    for (const auto& [name, document] : editor->edits.documents()) watcher.add(document.path);
    if (editor->needs_reading()) needs_reading_ = true;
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
      ImageFile image =
          develop(film, scene.settings.gamma, request_.picture.for_version(scene.settings.is_version_3_8));
      change(Effect::None, [&](State& state) {
        state.picture =
            std::make_shared<const EncodedPicture>(EncodedPicture{state.version, std::move(image)});
        state.answered = revision;
      });
    };
    const auto note_progress = [&](double done) {
      change(Effect::None, [&](State& state) { state.progress = done; });
    };
    const auto note_stage = [&](std::string_view stage, double done) {
      const std::scoped_lock changing(mutex_);
      if (stage == state_.stage && done < state_.progress + 0.02) return;
      state_.stage = stage;
      state_.progress = done;
      publish();
    };
    const auto warn = [&](const std::vector<std::string>& messages) {
      change(Effect::None, [&](State& state) {
        state.render_warnings.clear();
        for (const std::string& message : messages) state.render_warnings.push_back({.message = message});
      });
    };
    painter_.paint(scene, settings, {show, note_progress, warn, note_stage}, needs_painting_);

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
