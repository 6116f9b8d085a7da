#pragma once

#include <chrono>
#include <list>
#include <mutex>
#include <string>

#include "app/log_file.h"
#include "app/options/options.h"
#include "interpreter/diagnostics/diagnostic.h"

namespace sdl {

/// Everything that the program says: on standard error, and in the log files that the options name. Safe on
/// any thread.
class Console {
 public:
  explicit Console(const Options& options);

  /// Throws `InputError`.
  void open_logs();
  /// For each file that the run reads. Throws `InputError` if it is a log, which is then as it was before the
  /// run.
  void keep_logs_from(const std::filesystem::path& input);
  /// Once the run will read no more files.
  void drop_old_logs();
  /// Throws `InputError` if a message did not reach its log.
  void check_logs();
  /// From here on, says nothing.
  void silence() { is_silent_ = true; }

  void say(Stream stream, std::string_view text);
  /// Whatever the options say.
  void say_always(std::string_view text);
  void report(const Diagnostic& diagnostic);
  void warn(std::string message);

  /// Draws a bar with the time left, on a terminal only. `done` goes from 0 to 1.
  void show_progress(double done, std::string_view label);
  /// The same for a stage that comes before a picture's tiles.
  void show_stage(std::string_view stage, double done);
  void hide_progress();

 private:
  using Time = std::chrono::steady_clock::time_point;

  using Start = std::optional<std::pair<Time, double>>;

  void draw_bar(Start& first, double done, std::string_view label);
  void print(Stream stream, std::string_view for_console, std::string_view for_logs);

  const Options& options_;
  bool is_terminal_;
  bool is_silent_ = false;
  std::recursive_mutex mutex_;
  std::list<LogFile> log_files_;
  std::array<LogFile*, std::tuple_size_v<decltype(TextOptions::streams)>> logs_{};
  bool line_is_open_ = false;
  bool bar_is_shown_ = false;
  Time last_drawn_;
  Start first_progress_;
  std::string stage_;
  Start first_of_stage_;
};

}  // namespace sdl
