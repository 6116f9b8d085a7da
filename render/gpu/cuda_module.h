#pragma once

#include <cstddef>
#include <string_view>

namespace sdl::gpu {

struct Launch;

/// The little of CUDA that rendering needs. Any thread may call it, but only one at a time.
struct CudaModule {
  static constexpr std::string_view module_name = "cuda";

  struct Outcome {
    enum Status { Done, Busy, NoDriver, NoGpu, OutOfMemory, Failed } status = Done;
    const char* detail = "";  ///< In CUDA's words.
  };

  /// Ranks on one machine take its GPUs in turn. `threads` gets how many a launch runs at once.
  Outcome (*open)(int local_rank, int* threads);
  Outcome (*allocate)(std::size_t bytes, void** memory);
  void (*release)(void* memory);
  /// These two do not wait for a launch.
  Outcome (*write)(void* device, const void* host, std::size_t bytes);
  Outcome (*read)(void* host, const void* device, std::size_t bytes);
  Outcome (*start)(const Launch& launch, std::size_t stack_bytes);
  /// `Busy` until the launch has ended.
  Outcome (*poll)();
};

}  // namespace sdl::gpu
