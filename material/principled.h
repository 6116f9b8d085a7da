#pragma once

#include "material/points.h"

namespace sdl {

struct FacetAlbedos;

/// A `principled` finish's amounts at a point, each from 0 to 1.
struct PrincipledAmounts {
  float metallic;
  float roughness;
  float transmission;
  float coat;

  SDL_KERNEL float glass() const { return transmission * (1 - metallic); }
};

/// glTF's metallic-roughness material. Each amount is the grey of a pigment.
struct Principled {
  /// Of a coat, and of a body that is given none.
  static constexpr float usual_ior = 1.5F;

  Pigment metallic;
  Pigment roughness{{Rgb(0.5F)}};
  Pigment transmission;
  Pigment coat;
  const FacetAlbedos* albedos = nullptr;  ///< Set by `make_principled`.

  SDL_KERNEL bool transmits() const {
    return transmission.pattern != nullptr || grey(transmission.color.rgb) > 0;
  }

  /// In the order of the points.
  template <int N>
  SDL_KERNEL void find_amounts(const PointPacket<N>& at, Packet<PrincipledAmounts, N>& amounts) const {
    Packet<Color, N> colors[4];
    find_colors(metallic, at, colors[0]);
    find_colors(roughness, at, colors[1]);
    find_colors(transmission, at, colors[2]);
    find_colors(coat, at, colors[3]);
    for (int i = 0; i < at.count(); ++i) {
      const auto amount = [&](int which) {
        // The weights of grey add up to 1 only roughly, and a full amount must leave nothing over.
        const float level = grey(colors[which].rgb[i]);
        return level > 0.99999F ? 1 : level > 0 ? level : 0;
      };
      amounts.set(i, {amount(0), amount(1), amount(2), amount(3)});
    }
  }
};

/// A finish with these amounts. Of `others` it keeps only `emission` and `ior`.
const Finish* make_principled(Arena& arena, Principled principled, const Finish& others = {});

}  // namespace sdl
