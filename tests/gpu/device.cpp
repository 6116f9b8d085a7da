// Runs the kernels as a device would: on threads with the launch's small stack, in memory that holds only
// uploads.
#include <pthread.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <cstring>

#include "render/gpu/kernels.h"
#include "tests/gpu/wire.h"

namespace sdl::gpu::stand_in {
namespace {

Launch launch;
std::atomic<int> running = 0;
std::atomic<std::size_t> started = 0;

void* run_tasks(void*) {
  const std::size_t thread = started++;
  for (std::uint32_t task = 0; (task = std::atomic_ref(launch.control->tasks_taken)++) < launch.count;) {
    switch (launch.kernel) {
      case Kernel::InstallTables: install_tables(launch); break;
      case Kernel::Classic: run_classic(launch, task, thread); break;
      case Kernel::Path: run_path(launch, task); break;
    }
  }
  --running;
  return nullptr;
}

void start(const Request& request) {
  launch = request.launch;
  running = thread_count;
  started = 0;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_attr_setstacksize(&attributes, std::max<std::size_t>(request.bytes, PTHREAD_STACK_MIN));
  pthread_attr_setguardsize(&attributes, std::size_t{1} << 20);
  for (int i = 0; i < thread_count; ++i) {
    pthread_t thread{};
    if (pthread_create(&thread, &attributes, run_tasks, nullptr) != 0) std::abort();
  }
  pthread_attr_destroy(&attributes);
}

/// As a device's, it is well aligned, and holds rubbish.
void* allocate(std::size_t bytes) {
  constexpr std::size_t alignment = 256;
  return std::memset(std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment), 0xa5, bytes);
}

void serve() {
  for (Request request{}; receive_all(STDIN_FILENO, &request, sizeof request);) {
    Reply reply{};
    if (request.verb == Request::Allocate) reply.memory = allocate(request.bytes);
    if (request.verb == Request::Release) std::free(request.memory);
    if (request.verb == Request::Write) receive_all(STDIN_FILENO, request.memory, request.bytes);
    if (request.verb == Request::Start) start(request);
    if (request.verb == Request::Poll && running > 0) reply.status = CudaModule::Outcome::Busy;
    send_all(STDIN_FILENO, &reply, sizeof reply);
    if (request.verb == Request::Read) send_all(STDIN_FILENO, request.memory, request.bytes);
  }
}

}  // namespace
}  // namespace sdl::gpu::stand_in

int main() {
  std::signal(SIGINT, SIG_IGN);
  sdl::gpu::stand_in::serve();
  std::quick_exit(EXIT_SUCCESS);
}
