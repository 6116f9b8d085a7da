#pragma once

#include <sys/socket.h>

#include "render/gpu/cuda_module.h"
#include "render/gpu/launch.h"

// The tests' stand-in for a GPU is a module with the CUDA one's name, and a process that runs the kernels.
// That process has never seen the scene, so it can read only what was uploaded.
namespace sdl::gpu::stand_in {

/// A write's bytes follow its request, and a read's its reply.
struct Request {
  enum { Allocate, Release, Write, Read, Start, Poll } verb;
  void* memory;
  std::size_t bytes;
  Launch launch;
};

struct Reply {
  CudaModule::Outcome::Status status;
  void* memory;
};

inline constexpr int thread_count = 2;

inline bool send_all(int socket, const void* bytes, std::size_t size) {
  for (std::size_t sent = 0; sent < size;) {
    const ssize_t more = send(socket, static_cast<const char*>(bytes) + sent, size - sent, MSG_NOSIGNAL);
    if (more < 0 && errno != EINTR) return false;
    sent += std::max<ssize_t>(more, 0);
  }
  return true;
}

inline bool receive_all(int socket, void* bytes, std::size_t size) {
  for (std::size_t got = 0; got < size;) {
    const ssize_t more = recv(socket, static_cast<char*>(bytes) + got, size - got, 0);
    if (more == 0 || (more < 0 && errno != EINTR)) return false;
    got += std::max<ssize_t>(more, 0);
  }
  return true;
}

}  // namespace sdl::gpu::stand_in
