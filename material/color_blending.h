#pragma once

#include "core/color.h"

namespace sdl {

/// The space in which the neighbouring entries of a `color_map` or `pigment_map` blend.
struct ColorBlending {
  /// By the numbers of `blend_mode`. The last has the hue of `Linear` and the brightness of `Encoded`.
  enum class Mode : std::uint8_t { Working, Linear, Encoded, EncodedBrightness };

  Mode mode = Mode::Working;
  Gamma encoding = Gamma::power(2.5F);
  Gamma working;

  /// A weighted sum of colours, in any mode but the first.
  struct Sum {
    Color color;
    float brightness = 0;
  };

  SDL_KERNEL void add(Sum& sum, Color color, float weight) const {
    for (int i = 0; i < 3; ++i) {
      const float light = working.to_linear(color.rgb[i]);
      color.rgb[i] = mode == Mode::Encoded ? encoding.from_linear(light) : light;
    }
    sum.color = sum.color + color * weight;
    if (mode == Mode::EncodedBrightness) sum.brightness += encoding.from_linear(grey(color.rgb)) * weight;
  }

  SDL_KERNEL Color result(const Sum& sum) const {
    Color color = sum.color;
    if (mode == Mode::EncodedBrightness && grey(color.rgb) > 0)
      color.rgb *= encoding.to_linear(sum.brightness) / grey(color.rgb);
    for (int i = 0; i < 3; ++i)
      color.rgb[i] =
          working.from_linear(mode == Mode::Encoded ? encoding.to_linear(color.rgb[i]) : color.rgb[i]);
    return color;
  }
};

}  // namespace sdl
