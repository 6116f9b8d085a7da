#pragma once

#include "render/gpu/image.h"

namespace sdl::classic {
struct Plan;
}
namespace sdl::path {
struct Plan;
}

namespace sdl::gpu {

/// All that a picture's rays read, found by following each pointer from its plan.
struct PackedScene {
  Image image;
  /// What makes kernels recurse, at its deepest.
  int csg_depth = 0;
  int pattern_depth = 0;
  std::size_t function_bytes = 0;  ///< Of registers.
};

PackedScene pack(const classic::Plan& plan);
PackedScene pack(const path::Plan& plan);

}  // namespace sdl::gpu
