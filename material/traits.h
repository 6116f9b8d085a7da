#pragma once

#include <algorithm>
#include <cstdint>

namespace sdl {

/// What is known of a pigment, a normal or a texture when it is made, for all that it contains.
struct MaterialTraits {
  bool opaque = true;     ///< No light passes anywhere.
  bool uniform = true;    ///< The same at every point, so transformations do not matter.
  bool needs_uv = false;  ///< Something in it says `uv_mapping`.
  bool emits = false;
  bool principled = false;
  std::uint16_t depth = 1;     ///< Of patterns inside each other.
  std::uint32_t patterns = 0;  ///< Each use of a shared one counts.
  /// What a `principled` finish that transmits needs of an interior that has no `ior`; 0 if there is none.
  float ior = 0;

  void include(const MaterialTraits& part) {
    opaque = opaque && part.opaque;
    uniform = uniform && part.uniform;
    needs_uv = needs_uv || part.needs_uv;
    emits = emits || part.emits;
    principled = principled || part.principled;
    ior = std::max(ior, part.ior);
    depth = std::max(depth, part.depth);
    patterns += std::min(part.patterns, UINT32_MAX - patterns);
  }
};

}  // namespace sdl
