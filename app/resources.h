#pragma once

#include <cstdint>
#include <optional>
#include <thread>

#include "app/options/options.h"

namespace sdl {

/// Makes an allocation fail, and so be reported, before the system would kill the process for it. Returns the
/// limit in MiB.
std::uint64_t limit_memory(const Options& options);

/// For a lack of memory or threads that nothing can catch, as inside oneTBB's workers: a message, not an
/// abort.
void report_uncaught_shortages();

/// Ends the program if it is still alive well after the time limit, since some work, such as a library's,
/// does not watch the clock.
class Watchdog {
 public:
  /// Does nothing without a limit.
  explicit Watchdog(std::optional<double> seconds_left);

 private:
  std::jthread thread_;
};

}  // namespace sdl
