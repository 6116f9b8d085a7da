#pragma once

#include "core/math/interpolation.h"
#include "core/math/vector.h"

namespace sdl {

/// A function given by samples that span the unit cube, the first and last on its faces. Outside it is 0.
struct SampledField {
  GridInterpolation interpolation = GridInterpolation::Trilinear;
  glm::ivec3 size{0};
  const float* samples = nullptr;  ///< z runs fastest.

  SDL_KERNEL double value(const Vec3& point) const {
    // A ray that enters a container of the same size may, by round-off, start just outside.
    constexpr double reach = 0.5 + 1e-6;
    if (!(std::abs(point.x - 0.5) < reach && std::abs(point.y - 0.5) < reach &&
          std::abs(point.z - 0.5) < reach))
      return 0;
    const Vec3 place = glm::clamp(point, 0.0, 1.0) * Vec3(size - 1);
    const glm::ivec3 corner(interpolation == GridInterpolation::None ? place + 0.5 : place);
    return interpolated(interpolation, Vec3f(place - Vec3(corner)), [&](const glm::ivec3& step) {
      const glm::ivec3 at = glm::clamp(corner + step, glm::ivec3(0), size - 1);
      return samples[(static_cast<std::size_t>(at.x) * size.y + at.y) * size.z + at.z];
    });
  }
};

}  // namespace sdl
