#include <cuda_runtime_api.h>

#include "render/gpu/cuda_module.h"
#include "render/gpu/launch.h"

asm(".section .rodata\n.balign 16\n.hidden sdlrender_kernels\nsdlrender_kernels: .incbin \"" SDLRENDER_KERNELS
    "\"\n.previous");
extern "C" [[gnu::visibility("hidden")]] const char sdlrender_kernels[];

namespace sdl::gpu {
namespace {

using Outcome = CudaModule::Outcome;

constexpr const char* kernel_names[] = {"install_tables", "classic", "path"};
constexpr int block_threads = 128;

struct Session {
  int device = 0;
  int blocks = 0;
  std::size_t stack_bytes = 0;
  cudaKernel_t kernels[std::size(kernel_names)];
  cudaStream_t launches;
  cudaStream_t copies;  ///< Apart, so that a launch can be told to stop.
} session;

Outcome outcome_of(cudaError_t error) {
  const char* const detail = cudaGetErrorString(error);
  switch (error) {
    case cudaSuccess: return {};
    case cudaErrorNotReady: return {Outcome::Busy};
    case cudaErrorInsufficientDriver:
    case cudaErrorStubLibrary: return {Outcome::NoDriver, detail};
    case cudaErrorNoDevice:
    case cudaErrorNoKernelImageForDevice: return {Outcome::NoGpu, detail};
    case cudaErrorMemoryAllocation: return {Outcome::OutOfMemory, detail};
    default: return {Outcome::Failed, detail};
  }
}

#define TRY(call) \
  if (const cudaError_t error = (call); error != cudaSuccess) return outcome_of(error)

Outcome open(int local_rank, int* threads) {
  int devices = 0;
  TRY(cudaGetDeviceCount(&devices));
  session.device = local_rank % devices;
  TRY(cudaSetDevice(session.device));
  cudaLibrary_t library = nullptr;
  TRY(cudaLibraryLoadData(&library, sdlrender_kernels, nullptr, nullptr, 0, nullptr, nullptr, 0));
  int blocks_at_once = 0;
  for (std::size_t i = 0; i < std::size(kernel_names); ++i) {
    TRY(cudaLibraryGetKernel(&session.kernels[i], library, kernel_names[i]));
    if (static_cast<Kernel>(i) == Kernel::InstallTables) continue;
    int blocks = 0;
    TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, session.kernels[i], block_threads, 0));
    blocks_at_once = std::max(blocks_at_once, blocks);
  }
  int processors = 0;
  TRY(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, session.device));
  session.blocks = processors * blocks_at_once;
  *threads = session.blocks * block_threads;
  TRY(cudaStreamCreateWithFlags(&session.launches, cudaStreamNonBlocking));
  return outcome_of(cudaStreamCreateWithFlags(&session.copies, cudaStreamNonBlocking));
}

Outcome allocate(std::size_t bytes, void** memory) {
  TRY(cudaSetDevice(session.device));  // Each thread has its own choice.
  return outcome_of(cudaMalloc(memory, bytes));
}

void release(void* memory) {
  if (cudaSetDevice(session.device) == cudaSuccess) cudaFree(memory);
}

template <cudaMemcpyKind way>
Outcome copy(void* to, const void* from, std::size_t bytes) {
  TRY(cudaSetDevice(session.device));
  TRY(cudaMemcpyAsync(to, from, bytes, way, session.copies));
  return outcome_of(cudaStreamSynchronize(session.copies));
}

Outcome start(const Launch& launch, std::size_t stack_bytes) {
  TRY(cudaSetDevice(session.device));
  if (stack_bytes > session.stack_bytes) {
    TRY(cudaDeviceSetLimit(cudaLimitStackSize, stack_bytes));
    session.stack_bytes = stack_bytes;
  }
  Launch argument = launch;
  void* arguments[] = {&argument};
  return outcome_of(cudaLaunchKernel(session.kernels[static_cast<int>(launch.kernel)], dim3(session.blocks),
                                     dim3(block_threads), arguments, 0, session.launches));
}

Outcome poll() { return outcome_of(cudaStreamQuery(session.launches)); }

}  // namespace

extern "C" const CudaModule sdlrender_cuda{
    open, allocate, release, copy<cudaMemcpyHostToDevice>, copy<cudaMemcpyDeviceToHost>, start, poll};

}  // namespace sdl::gpu
