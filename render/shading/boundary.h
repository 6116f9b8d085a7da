#pragma once

#include "render/shading/volumes.h"

namespace sdl {

/// The index of refraction beyond a volume's surface, divided by that before it.
SDL_KERNEL double relative_ior(const Volumes& volumes, const Volume* volume, bool physical = false);

/// The index of refraction and the dispersion before a surface, each divided by that after it.
struct Boundary {
  double ior_ratio = 1;
  double dispersion_ratio = 1;
  int bands = 0;

  SDL_KERNEL Boundary(const Volumes& before, const Volumes& after);
  SDL_KERNEL bool disperses() const { return std::abs(dispersion_ratio - 1) > 1e-10 && bands > 1; }
  SDL_KERNEL bool bends() const { return std::abs(ior_ratio - 1) > 1e-10 || disperses(); }
  SDL_KERNEL double ratio_at(float spectral_position) const {
    return disperses() ? ior_ratio * std::pow(dispersion_ratio, spectral_position) : ior_ratio;
  }
};

}  // namespace sdl
