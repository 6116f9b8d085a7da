// STAND_IN_FAULT makes it play a machine with `no_gpu`, `no_memory` or a `failed_launch`. STAND_IN_LOG names
// a file that gets a line for each opening and each write.
#include <spawn.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "tests/gpu/wire.h"

namespace sdl::gpu::stand_in {
namespace {

using Outcome = CudaModule::Outcome;

int device = -1;

bool plays(std::string_view fault) {
  const char* const chosen = std::getenv("STAND_IN_FAULT");
  return chosen != nullptr && fault == chosen;
}

void note(const char* what, std::size_t number) {
  if (const char* const path = std::getenv("STAND_IN_LOG"))
    std::ofstream(path, std::ios::app) << what << ' ' << number << '\n';
}

Outcome ask(const Request& request, const void* sent = nullptr, void* received = nullptr,
            void** memory = nullptr) {
  Reply reply{};
  if (!send_all(device, &request, sizeof request) ||
      (sent != nullptr && !send_all(device, sent, request.bytes)) ||
      !receive_all(device, &reply, sizeof reply) ||
      (received != nullptr && !receive_all(device, received, request.bytes)))
    return {Outcome::Failed, "the stand-in crashed"};
  if (memory != nullptr) *memory = reply.memory;
  return {reply.status};
}

Outcome open(int local_rank, int* threads) {
  if (plays("no_gpu")) return {Outcome::NoGpu, "as asked"};
  note("open", local_rank);
  int ends[2];
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  char program[] = STAND_IN_PROGRAM;
  char* const arguments[] = {program, nullptr};
  const int error = posix_spawn(nullptr, program, &actions, nullptr, arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  device = ends[0];
  *threads = thread_count;
  return {error == 0 ? Outcome::Done : Outcome::Failed, "the stand-in did not start"};
}

Outcome allocate(std::size_t bytes, void** memory) {
  if (plays("no_memory")) return {Outcome::OutOfMemory};
  return ask({Request::Allocate, nullptr, bytes}, nullptr, nullptr, memory);
}

void release(void* memory) { ask({Request::Release, memory}); }

Outcome write(void* to, const void* from, std::size_t bytes) {
  note("write", bytes);
  return ask({Request::Write, to, bytes}, from);
}

Outcome read(void* to, const void* from, std::size_t bytes) {
  return ask({Request::Read, const_cast<void*>(from), bytes}, nullptr, to);
}

Outcome start(const Launch& launch, std::size_t stack_bytes) {
  if (plays("failed_launch") && launch.kernel != Kernel::InstallTables) return {Outcome::Failed, "as asked"};
  return ask({Request::Start, nullptr, stack_bytes, launch});
}

Outcome poll() { return ask({Request::Poll}); }

}  // namespace

extern "C" const CudaModule sdlrender_cuda{open, allocate, release, write, read, start, poll};

}  // namespace sdl::gpu::stand_in
