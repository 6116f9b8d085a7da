#pragma once

#include <atomic>
#include <stdexcept>

namespace sdl {

/// Ends a run that was told to stop.
struct Stopped : std::runtime_error {
  Stopped(const std::string& message, int signal_number)
      : std::runtime_error(message), signal(signal_number) {}
  int signal;  ///< 0 if the time limit was the cause.
};

/// Set by Ctrl-C, `kill` or the time limit. Whatever takes long watches it.
const std::atomic<bool>& stop_flag();
void throw_if_stopped();

/// A second Ctrl-C ends the program at once.
void stop_on_signals();
void stop_after(double seconds);

}  // namespace sdl
