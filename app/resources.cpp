#include "app/resources.h"

#include <sys/resource.h>
#include <sys/sysinfo.h>

#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "core/limits.h"
#include "preview/server/http_module.h"
#include "render/renderer.h"

namespace sdl {
namespace {

constexpr int mebibyte_bits = 20;

/// Of the machine, or of the container if that has less.
std::uint64_t memory_bytes() {
  struct sysinfo machine {};
  sysinfo(&machine);
  std::uint64_t bytes = std::uint64_t{machine.totalram} * machine.mem_unit;
  if (std::uint64_t most = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> most)
    bytes = std::min(bytes, most);
  return bytes + std::uint64_t{machine.totalswap} * machine.mem_unit;
}

[[noreturn]] void end_at_once(const char* reason) {
  std::fprintf(stderr, "sdlrender: error: %s\n", reason);
  std::_Exit(EXIT_FAILURE);
}

}  // namespace

std::uint64_t limit_memory(const Options& options) {
  const std::uint64_t bytes = options.memory_limit_mib
                                  ? std::uint64_t(*options.memory_limit_mib) << mebibyte_bits
                                  : memory_bytes() / 10 * 9;
  // The system counts the threads' stacks and work lists in full, though little of them is ever touched.
  const std::uint64_t threads = options.threads > 0 ? options.threads : std::thread::hardware_concurrency();
  const std::uint64_t others = 1 + (options.watch ? HttpModule::threads : 0);
  const std::uint64_t stacks =
      limits::evaluation_stack + (threads + others) * (Renderer::stack_bytes + Renderer::work_list_bytes);
  rlimit limit{};
  getrlimit(RLIMIT_DATA, &limit);
  limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur, bytes + stacks);
#ifndef SDLRENDER_SANITIZER  // A sanitizer has already mapped terabytes.
  setrlimit(RLIMIT_DATA, &limit);
#endif
  return bytes >> mebibyte_bits;
}

void report_uncaught_shortages() {
  static const std::terminate_handler usual = std::set_terminate([] {
    try {
      if (std::current_exception()) throw;
    } catch (const std::bad_alloc&) {
      end_at_once("out of memory");
    } catch (const std::runtime_error& error) {
      end_at_once(error.what());
    } catch (...) {
    }
    usual();
  });
}

Watchdog::Watchdog(std::optional<double> seconds_left) {
  if (!seconds_left) return;
  const std::chrono::duration<double> patience(*seconds_left + limits::seconds_to_stop);
  thread_ = std::jthread([patience](const std::stop_token& dismissal) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, dismissal, patience, [] { return false; });
    if (!dismissal.stop_requested()) end_at_once("the time limit was reached");
  });
}

}  // namespace sdl
