#include "app/stop.h"

#include <sys/time.h>

#include <algorithm>
#include <csignal>

namespace sdl {
namespace {

std::atomic<bool> stopping = false;
std::atomic<int> cause = 0;

void stop_on(int signal, unsigned flags) {
  struct sigaction action {};
  action.sa_handler = [](int received) {
    cause = received;
    stopping = true;
  };
  action.sa_flags = static_cast<int>(SA_RESTART | flags);
  sigaction(signal, &action, nullptr);
}

}  // namespace

const std::atomic<bool>& stop_flag() { return stopping; }

void throw_if_stopped() {
  if (!stopping) return;
  if (cause == SIGALRM) throw Stopped("the time limit was reached while rendering", 0);
  throw Stopped("interrupted", cause);
}

void stop_on_signals() {
  stop_on(SIGINT, SA_RESETHAND);
  stop_on(SIGTERM, 0);
  std::signal(SIGPIPE, SIG_IGN);  // A closed pipe and a file-size limit become errors of the write.
  std::signal(SIGXFSZ, SIG_IGN);
}

void stop_after(double seconds) {
  stop_on(SIGALRM, 0);
  const long microseconds = std::max(static_cast<long>(seconds * 1e6), 1L);
  const itimerval timer{.it_value = {microseconds / 1'000'000, microseconds % 1'000'000}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

}  // namespace sdl
