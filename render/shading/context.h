#pragma once

#include <atomic>

#include "core/math/denormals.h"
#include "core/math/random.h"
#include "core/packet.h"
#include "geometry/casting/ray_packet.h"
#include "render/shading/limit_log.h"

namespace sdl {

class PatchShadows;

/// What the quality option leaves on.
struct Features {
  bool lights = true;
  bool shadows = true;
  bool area_lights = true;
  bool secondary_rays = true;
  bool media = true;
  bool radiosity = true;
  bool subsurface = true;

  SDL_KERNEL static Features at_quality(int quality) {
    return {quality >= 2, quality >= 4, quality >= 5, quality >= 8, quality >= 9, quality >= 9};
  }
};

/// What all the rays of a picture share.
struct RenderSetup {
  const SceneView& scene;
  Features features;
  bool alpha;
  const std::atomic<bool>& stop;
  LimitLog& limits;
  bool packets = false;  ///< Whether they may be used.
};

/// One thread's scratch state. Only `random` affects a picture, and it is that of the ray at hand.
struct ShadingContext {
  SDL_KERNEL explicit ShadingContext(const RenderSetup& all) : setup(all), scene(all.scene) {}

  /// Long sampling loops ask this, since a scene can make one pixel take days. The pixel is then dropped.
  SDL_KERNEL bool stopped() const {
#ifdef __CUDA_ARCH__
    return reinterpret_cast<const volatile bool&>(setup.stop);
#else
    return setup.stop.load(std::memory_order_relaxed);
#endif
  }

  /// Runs code for one ray with a lane's own random numbers.
  template <int N, class Work>
  SDL_KERNEL auto with_random(Packet<std::uint64_t, N>& states, int lane, Work work) {
    random = Random::at(states[lane]);
    const auto result = work();
    states.set(lane, random.state());
    return result;
  }

  /// The solid that last blocked a light is tried first.
  SDL_KERNEL const Solid*& last_blocker(const Light& light) {
    return blockers_[reinterpret_cast<std::uintptr_t>(&light) / sizeof(Light) % std::size(blockers_)];
  }

  const RenderSetup& setup;
  const SceneView& scene;
  Random random;
  /// Set while the first hits of a packet of camera rays are shaded singly.
  PatchShadows* patch = nullptr;

 private:
  const Solid* blockers_[32] = {};
  [[maybe_unused]] NoDenormals no_denormals_;
};

/// Where a ray starts.
struct Departure {
  const Volumes* volumes;
  const Solid* solid = nullptr;  ///< The one whose surface it leaves.
  double clearance = 0;
  Vec3 outward{0};  ///< Of the solid's shape, if that is convex.

  /// The solid, if a ray in this direction cannot meet it again.
  SDL_KERNEL const Solid* left_behind(const Vec3& direction) const {
    return sdl::left_behind(solid, outward, direction);
  }
};

}  // namespace sdl
