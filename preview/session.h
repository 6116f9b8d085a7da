#pragma once

#include <condition_variable>

#include "preview/editor/editor.h"
#include "preview/painter.h"
#include "preview/preview.h"

namespace sdl::preview {

struct EncodedPicture {
  int number;
  ImageFile image;
};

/// What the page feeds to the scene's text.
struct SceneInputs {
  std::optional<double> clock;
  std::map<std::string, double> numbers;

  bool operator==(const SceneInputs&) const = default;
};

/// All that the page shows.
struct State {
  enum class Activity { Reading, Rendering, Idle };

  int version = 1;   ///< Counts every change of the state.
  int revision = 1;  ///< Counts the changes that need a new picture.
  int answered = 0;  ///< The last revision that has had a picture or an error.

  SceneInputs inputs;
  RenderSettings settings;
  std::unique_ptr<Editor> editor;  ///< Of the last good reading.
  std::shared_ptr<const EncodedPicture> picture;

  Activity activity = Activity::Reading;
  std::string stage;  ///< Of the rendering, if that has not reached the picture itself.
  double progress = 0;
  double seconds = 0;  ///< That the last finished picture took.
  std::optional<Diagnostic> error;
  std::vector<Diagnostic> scene_warnings;
  std::vector<Diagnostic> render_warnings;
  std::string notice;
  int notice_number = 0;
  std::vector<std::string> losses;  ///< Of the user's work. They stay until they are dismissed.
  int picks = 0;                    ///< Tells one selection from the next.

  void notify(std::string text) {
    notice = std::move(text);
    ++notice_number;
  }
};

/// What must be done again after a change. `Settle` is for a finished move: it reads if the editor needs
/// that, and else paints.
enum class Effect { None, Paint, Settle, Read };

/// The state, and the loop that keeps its picture up to date. Other threads change only what is wanted. What
/// rays read is changed by the loop alone, between renders, so a click never has to wait for a render or stop
/// it.
class Session {
 public:
  struct Lock {
    std::unique_lock<std::mutex> held;
    const State& state;

    const State& operator*() const { return state; }
    const State* operator->() const { return &state; }
  };

  explicit Session(const Request& request);

  [[noreturn]] void work();

  Lock lock() { return {std::unique_lock(mutex_), state_}; }
  /// Cancels the work that the change makes useless.
  void change(Effect effect, const std::function<void(State&)>& edit);
  /// Returns once the state's version is another, or after some seconds.
  void wait_for_news(int version);
  const Request& request() const { return request_; }

  Watcher watcher;

 private:
  void wait_for_work();
  void read();
  /// A default that the user has just written in the file is the one that they want to see. True if a slider
  /// was reset.
  bool reset_outdated_sliders(const Reading& reading, bool is_whole);
  /// An echo is a reading that the page caused. It leaves out what the one before has said.
  void tell_terminal(const std::vector<Diagnostic>& diagnostics, bool is_echo);
  /// Takes a new reading in place of the last, whose editor it returns.
  std::unique_ptr<Editor> adopt(std::unique_ptr<Editor> editor);
  void paint();
  void publish();

  const Request& request_;
  Painter painter_;
  SceneInputs last_inputs_;
  std::map<std::string, double> last_defaults_;
  std::set<std::string> last_told_;

  std::mutex mutex_;
  std::condition_variable changed_;
  State state_;
  /// Each also cancels the work of its kind that is in progress.
  std::atomic<bool> needs_reading_ = true;
  std::atomic<bool> needs_painting_ = false;
  bool picture_is_current_ = false;
};

}  // namespace sdl::preview
