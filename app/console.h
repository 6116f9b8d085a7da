#pragma once

#include <chrono>
#include <string>

#include "app/options/options.h"
#include "interpreter/diagnostics/diagnostic.h"
#include "io/files.h"

namespace sdl {

/// Everything that the program says: on standard error, and in the log files that the options name.
class Console {
 public:
  explicit Console(const Options& options);

  /// Throws `InputError`.
  void open_logs();
  void say(Stream stream, std::string_view text);
  void report(const Diagnostic& diagnostic);

  /// Draws a bar with the time left, on a terminal only. `done` goes from 0 to 1.
  void show_progress(std::string_view label, double done);
  void hide_progress();

 private:
  using Time = std::chrono::steady_clock::time_point;

  void print(Stream stream, std::string_view for_console, std::string_view for_logs);

  const Options& options_;
  bool is_terminal_;
  std::array<File, std::tuple_size_v<decltype(TextOptions::streams)>> logs_;
  bool bar_is_shown_ = false;
  Time last_drawn_;
  std::optional<std::pair<Time, double>> first_progress_;
};

}  // namespace sdl
