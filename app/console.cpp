#include "app/console.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/error.h"

namespace sdl {
namespace {

std::string as_duration(double seconds) {
  const auto whole = static_cast<long>(std::min(seconds, 1e9)) + 1;
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

void write(std::FILE* file, std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), file);
  std::fflush(file);
}

}  // namespace

Console::Console(const Options& options) : options_(options), is_terminal_(isatty(STDERR_FILENO) != 0) {}

void Console::open_logs() {
  for (std::size_t i = 0; i < logs_.size(); ++i) {
    const std::string& name = options_.text.streams[i].file;
    if (name.empty()) continue;
    for (LogFile& log : log_files_) {
      if (log.is(name)) logs_[i] = &log;
    }
    if (logs_[i] == nullptr) logs_[i] = &log_files_.emplace_back(name);
    for (const std::filesystem::path& input : named_inputs(options_)) keep_logs_from(input);
  }
}

void Console::keep_logs_from(const std::filesystem::path& input) {
  const std::lock_guard lock(mutex_);
  for (LogFile& log : log_files_) {
    if (log.is(input)) log.yield_to(input);
  }
}

void Console::drop_old_logs() {
  const std::lock_guard lock(mutex_);
  if (options_.text.append) return;
  for (LogFile& log : log_files_) log.drop_old_text();
}

void Console::check_logs() {
  const std::lock_guard lock(mutex_);
  for (const LogFile& log : log_files_) {
    if (!log.failure().empty()) throw InputError(log.failure());
  }
}

void Console::say(Stream stream, std::string_view text) { print(stream, text, text); }

void Console::warn(std::string message) {
  report({.severity = Diagnostic::Severity::Warning, .message = std::move(message)});
}

void Console::report(const Diagnostic& diagnostic) {
  const bool is_error = diagnostic.severity == Diagnostic::Severity::Error;
  if (!is_error && !options_.text.warnings) return;
  const std::string speaker = diagnostic.place.file.empty() ? "sdlrender: " : "";
  const bool colour = is_terminal_ && std::getenv("NO_COLOR") == nullptr;
  print(is_error ? Stream::Fatal : Stream::Warning, speaker + to_text(diagnostic, colour),
        speaker + to_text(diagnostic));
}

void Console::print(Stream stream, std::string_view for_console, std::string_view for_logs) {
  const std::lock_guard lock(mutex_);
  LogFile* const own = logs_[static_cast<int>(stream)];
  LogFile* const common = logs_[static_cast<int>(Stream::All)];
  if (own != nullptr) own->write(for_logs);
  if (common != nullptr && common != own) common->write(for_logs);
  if (!options_.text[stream].console) return;
  // One line may be made of several `#debug`s.
  if (stream == Stream::Debug && !for_console.empty()) line_is_open_ = false;
  say_always(for_console);
}

void Console::say_always(std::string_view text) {
  if (is_silent_ || text.empty()) return;
  const std::lock_guard lock(mutex_);
  std::string shown(text);
  if (options_.as_povray) {
    // Vapory decodes this stream as ASCII.
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char c) { return c > 127; }, '?');
  }
  hide_progress();
  if (std::exchange(line_is_open_, !shown.ends_with('\n'))) shown.insert(0, "\n");
  write(stderr, shown);
}

void Console::show_progress(double done, std::string_view label) {
  const std::lock_guard lock(mutex_);
  stage_.clear();
  draw_bar(first_progress_, done, label);
}

void Console::show_stage(std::string_view stage, double done) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(stage_, stage) != stage) first_of_stage_.reset();
  draw_bar(first_of_stage_, done, stage);
}

void Console::draw_bar(Start& first, double done, std::string_view label) {
  using namespace std::chrono_literals;
  if (!is_terminal_ || is_silent_ || !options_.text.progress) return;
  const Time now = std::chrono::steady_clock::now();
  if (!first) {
    first = {now, done};
    last_drawn_ = now;
  }
  const auto [start, done_at_start] = *first;
  if (now - last_drawn_ < 100ms || done <= done_at_start) return;
  if (std::exchange(line_is_open_, false)) write(stderr, "\n");
  constexpr int length = 30;
  const double seconds_left =
      std::chrono::duration<double>(now - start).count() * (1 - done) / (done - done_at_start);
  write(stderr, fmt::format("\r[{:{}}] {:3.0f}%  {} left  {}\x1B[K",
                            std::string(static_cast<int>(done * length), '#'), length, 100 * done,
                            as_duration(seconds_left), label));
  last_drawn_ = now;
  bar_is_shown_ = true;
}

void Console::hide_progress() {
  const std::lock_guard lock(mutex_);
  if (std::exchange(bar_is_shown_, false)) write(stderr, "\r\x1B[K");
}

}  // namespace sdl
