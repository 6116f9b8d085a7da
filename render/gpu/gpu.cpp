#include "render/gpu/gpu.h"

#include <fmt/format.h>
#define XXH_INLINE_ALL
// GCC 12 warns falsely about the AVX-512 form.
#ifdef __AVX512F__
#define XXH_VECTOR XXH_AVX2
#endif
#include <xxhash.h>

#include <cstdlib>
#include <thread>

#include "core/error.h"
#include "io/module.h"

namespace sdl::gpu {
namespace {

using Outcome = CudaModule::Outcome;

const CudaModule& load_module() {
  try {
    return module_table<CudaModule>();
  } catch (const InputError& error) {
    throw InputError(fmt::format("this sdlrender has no CUDA module; build it with -DSDLRENDER_CUDA=ON ({})",
                                 error.what()));
  }
}

void check(const Outcome& outcome, std::string_view task) {
  switch (outcome.status) {
    case Outcome::Done:
    case Outcome::Busy: return;
    case Outcome::NoDriver:
      throw InputError(fmt::format("there is no NVIDIA driver, or it is too old ({})", outcome.detail));
    case Outcome::NoGpu:
      throw InputError(
          fmt::format("there is no NVIDIA GPU of compute capability 7.5 or later ({})", outcome.detail));
    case Outcome::OutOfMemory:
      throw InputError(fmt::format("the GPU has too little free memory to {}", task));
    case Outcome::Failed: throw InputError(fmt::format("the GPU failed to {} ({})", task, outcome.detail));
  }
}

}  // namespace

Gpu& Gpu::get() {
  // Never destroyed: CUDA may have shut down by then.
  static Gpu* const gpu = new Gpu;
  return *gpu;
}

Gpu::Gpu() : cuda_(load_module()) {
  const char* const rank = std::getenv("OMPI_COMM_WORLD_LOCAL_RANK");
  check(cuda_.open(rank != nullptr ? std::abs(std::atoi(rank)) : 0, &threads_), "start");
  const NoiseTables tables{lattice_permutation, lattice_uniforms, noise_ramps, gradient_lattice};
  const Memory copy = copy_of(std::as_bytes(std::span(&tables, 1)));
  run<char>({Kernel::InstallTables, copy.get(), 0, std::atomic(false)}, std::vector<char>(1));
}

Gpu::Memory Gpu::allocate(std::size_t bytes) {
  void* memory = nullptr;
  check(cuda_.allocate(bytes, &memory), fmt::format("hold {} MiB more", (bytes >> 20) + 1));
  return {memory, [this](void* unused) {
            const std::lock_guard lock(mutex_);
            cuda_.release(unused);
          }};
}

Gpu::Memory Gpu::copy_of(Image::Bytes bytes) {
  Memory memory = allocate(bytes.size());
  check(cuda_.write(memory.get(), bytes.data(), bytes.size()), "take the scene");
  return memory;
}

void* Gpu::reserve(Buffer& buffer, std::size_t bytes) {
  if (bytes > buffer.size) {
    buffer = {};
    buffer = {allocate(bytes), bytes};
  }
  return buffer.memory.get();
}

Gpu::Upload Gpu::upload(const Image& image) {
  const std::lock_guard lock(mutex_);
  decltype(bulk_by_hash_) wanted;
  std::vector<Memory*> copies;
  for (const Image::Bytes piece : image.bulk()) {
    const XXH128_hash_t hash = XXH3_128bits(piece.data(), piece.size());
    copies.push_back(&wanted[{hash.low64, hash.high64}]);
    *copies.back() = bulk_by_hash_[{hash.low64, hash.high64}];
  }
  bulk_by_hash_.swap(wanted);
  wanted.clear();  // What is no longer needed makes room first.

  Upload upload;
  std::vector<std::uintptr_t> addresses;
  for (std::size_t i = 0; i < copies.size(); ++i) {
    if (*copies[i] == nullptr) *copies[i] = copy_of(image.bulk()[i]);
    addresses.push_back(reinterpret_cast<std::uintptr_t>(upload.memory.emplace_back(*copies[i]).get()));
  }
  void* const block = upload.memory.emplace_back(allocate(image.block_size())).get();
  const Image::Moved moved = image.moved_to(reinterpret_cast<std::uintptr_t>(block), addresses);
  check(cuda_.write(block, moved.block.data(), moved.block.size()), "take the scene");
  upload.plan = static_cast<std::byte*>(block) + (moved.root - reinterpret_cast<std::uintptr_t>(block));
  return upload;
}

void Gpu::launch(const Work& work, std::size_t count, Image::Bytes tasks, std::span<std::byte> results) {
  const std::lock_guard lock(mutex_);
  const Launch launch{work.kernel,
                      work.plan,
                      reserve(tasks_, tasks.size()),
                      reserve(results_, results.size()),
                      static_cast<std::uint32_t>(count),
                      static_cast<Control*>(reserve(control_, sizeof(Control))),
                      static_cast<std::byte*>(
                          reserve(scratch_, work.kernel == Kernel::Classic ? threads_ * scratch_bytes : 0))};
  const Control fresh;
  check(cuda_.write(launch.control, &fresh, sizeof fresh), "render");
  check(cuda_.write(tasks_.memory.get(), tasks.data(), tasks.size()), "render");
  check(cuda_.start(launch, work.stack_bytes),
        fmt::format("start threads with {} KiB of stack", work.stack_bytes >> 10));
  bool has_told = false;
  for (Outcome outcome; (outcome = cuda_.poll()).status != Outcome::Done;) {
    check(outcome, "render");
    if (!has_told && (has_told = work.stop))
      check(cuda_.write(&launch.control->stop, &has_told, sizeof has_told), "stop");
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  check(cuda_.read(results.data(), launch.results, results.size()), "render");
}

}  // namespace sdl::gpu
