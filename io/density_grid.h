#pragma once

#include <string>
#include <vector>

#include "core/math/vector.h"

namespace sdl {

/// The samples of a df3 or .npy file. Unsigned whole numbers are shares of their largest value.
struct DensityGrid {
  glm::ivec3 size{0};
  std::vector<float> samples;  ///< Finite; x runs fastest.
};

/// Tells the format from the contents. Throws `InputError`.
DensityGrid read_density_grid(const std::string& path);

}  // namespace sdl
