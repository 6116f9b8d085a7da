#pragma once

#include "core/math/interpolation.h"
#include "material/patterns/context.h"

namespace sdl {

/// A grid of samples that fills the unit cube.
struct DensityFile {
  using Interpolation = GridInterpolation;

  glm::ivec3 size{0};
  const float* samples = nullptr;  ///< x runs fastest.
  Interpolation interpolation = Interpolation::None;

  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const {
    if (!(p.x >= 0 && p.x < 1 && p.y >= 0 && p.y < 1 && p.z >= 0 && p.z < 1)) return 0;
    const glm::ivec3 voxel(p * Vec3(size));
    const Vec3f past(p * Vec3(size) - Vec3(voxel));
    return std::max(0.0F, interpolated(interpolation, past,
                                       [&](const glm::ivec3& step) { return sample(voxel + step); }));
  }

 private:
  /// Index -1 wraps as an unsigned number, as it does in POV-Ray.
  SDL_KERNEL static std::uint64_t wrap(std::int64_t index, std::uint64_t count) {
    return static_cast<std::uint64_t>(index) < count ? index : static_cast<std::uint64_t>(index) % count;
  }

  SDL_KERNEL float sample(const glm::ivec3& voxel) const {
    return samples[(wrap(voxel.z, size.z) * size.y + wrap(voxel.y, size.y)) * size.x + wrap(voxel.x, size.x)];
  }
};

}  // namespace sdl
