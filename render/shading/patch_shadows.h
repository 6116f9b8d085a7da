#pragma once

#include "geometry/casting/shortlist.h"
#include "scene/view.h"

namespace sdl {

/// For each light, the solids that can shade the points within one small box.
class PatchShadows {
 public:
  SDL_KERNEL PatchShadows(const SceneView& scene, const Box3& patch) : scene_(scene), patch_(patch) {}

  /// Holds the shadow rays to a light, unless it is a parallel one with an area.
  SDL_KERNEL BoxSweep sweep_toward(const Light& light) const;

  /// Null where the solids are many, or more than solids stand in the way.
  SDL_KERNEL const Shortlist* toward(const Light& light) {
    // The lights of a group are in a list of their own, and get no slot.
    const std::size_t slot =
        (reinterpret_cast<std::uintptr_t>(&light) - reinterpret_cast<std::uintptr_t>(scene_.lights.data())) /
        sizeof(Light);
    if (slot >= std::min(scene_.lights.size(), std::size_t{slots})) return nullptr;
    if ((known_ >> slot & 1) == 0) find(slot);
    return answers_[slot];
  }

 private:
  static constexpr std::size_t slots = 32;

  SDL_KERNEL void find(std::size_t slot);

  const SceneView& scene_;
  Box3 patch_;
  std::uint32_t known_ = 0;
  const Shortlist* answers_[slots];
  Shortlist lists_[slots];
};

}  // namespace sdl
