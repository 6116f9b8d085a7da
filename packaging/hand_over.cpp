// Linked into the package's plain build only: see levels.cmake.
#include <unistd.h>

#include <filesystem>
#include <string>

namespace {

/// Returns only if that build cannot be started. The arguments pass unchanged, and so does the name `povray`.
void become(const std::string& level, char** arguments) {
  std::error_code ignored;
  const std::filesystem::path own = std::filesystem::read_symlink("/proc/self/exe", ignored);
  execv((own.parent_path() / SDLRENDER_TO_LEVELS / ("sdlrender-" + level)).c_str(), arguments);
}

/// Runs before the other initialisers, whose work would be thrown away.
[[gnu::constructor(101)]] void hand_over(int, char** arguments) {
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi2"))
    return;
  if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq"))
    become("x86-64-v4", arguments);
  become("x86-64-v3", arguments);
}

}  // namespace
