#pragma once

#include <atomic>
#include <cstdint>

#include "core/kernel.h"

// What each thread is doing, for `--profile` to look at now and then. Keeping it costs a store, and no test
// of whether anyone looks. A device keeps nothing.
namespace sdl {

/// Numbers a place in the scene's text. It is 0 unless the scene is read for a profile.
using SiteNumber = std::uint32_t;

struct Activity {
  enum Work : std::uint8_t { Crossing, Texturing, Lighting, Media, work_count };
  enum Ray : std::uint8_t { Camera, Mirrored, Transmitted, Diffuse, Shadow, Photon, ray_count };

  std::atomic<SiteNumber> sites[work_count];
  std::atomic<std::uint64_t> rays[ray_count];
};

#ifndef SDL_DEVICE
[[gnu::tls_model("initial-exec")]] inline constinit thread_local Activity own_activity{};
#endif

SDL_KERNEL inline void count_rays([[maybe_unused]] Activity::Ray kind, [[maybe_unused]] int count = 1) {
#ifndef SDL_DEVICE
  std::atomic<std::uint64_t>& total = own_activity.rays[kind];
  total.store(total.load(std::memory_order_relaxed) + count, std::memory_order_relaxed);
#endif
}

/// For as long as it lives.
template <Activity::Work work>
class Doing {
 public:
  SDL_KERNEL explicit Doing(SiteNumber site) : outer_(show(site)) {}
  SDL_KERNEL ~Doing() { show(outer_); }
  Doing(const Doing&) = delete;
  Doing& operator=(const Doing&) = delete;

 private:
  /// Returns the one before.
  SDL_KERNEL static SiteNumber show([[maybe_unused]] SiteNumber site) {
#ifdef SDL_DEVICE
    return 0;
#else
    const SiteNumber before = own_activity.sites[work].load(std::memory_order_relaxed);
    own_activity.sites[work].store(site, std::memory_order_relaxed);
    return before;
#endif
  }

  SiteNumber outer_;
};

}  // namespace sdl
