#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "render/gpu/cuda_module.h"
#include "render/gpu/image.h"
#include "render/gpu/launch.h"

namespace sdl::gpu {

/// This process's GPU. Any thread may use it. Whatever goes wrong throws an `InputError` that says what.
class Gpu {
 public:
  using Memory = std::shared_ptr<void>;

  /// A plan, on the device for as long as this lives.
  struct Upload {
    const void* plan = nullptr;
    std::vector<Memory> memory;
  };

  /// Opens it the first time.
  static Gpu& get();

  /// How many tasks keep it busy.
  int threads() const { return threads_; }
  /// Large parts that the last upload had too, such as an animation's meshes and pictures, are not sent
  /// again.
  Upload upload(const Image& image);

  struct Work {
    Kernel kernel;
    const void* plan;
    std::size_t stack_bytes;
    const std::atomic<bool>&
        stop;  ///< Once it is set, a launch ends soon, with results that must not be used.
  };

  template <class Result, class Task>
  std::vector<Result> run(const Work& work, const std::vector<Task>& tasks) {
    std::vector<Result> results(tasks.size());
    if (!tasks.empty())
      launch(work, tasks.size(), std::as_bytes(std::span(tasks)), std::as_writable_bytes(std::span(results)));
    return results;
  }

 private:
  /// Grows as needed.
  struct Buffer {
    Memory memory;
    std::size_t size = 0;
  };

  Gpu();
  Memory allocate(std::size_t bytes);
  Memory copy_of(Image::Bytes bytes);
  void* reserve(Buffer& buffer, std::size_t bytes);
  void launch(const Work& work, std::size_t count, Image::Bytes tasks, std::span<std::byte> results);

  const CudaModule& cuda_;
  int threads_ = 0;
  std::recursive_mutex mutex_;
  Buffer tasks_, results_, control_, scratch_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, Memory> bulk_by_hash_;
};

}  // namespace sdl::gpu
