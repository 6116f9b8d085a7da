#pragma once

#include "core/math/vector.h"

namespace sdl {

/// Light or reflectance in the scene's working space. Never clamped before output.
using Rgb = glm::vec3;

/// A pigment's value.
struct Color {
  Rgb rgb{0};
  float filter = 0;
  float transmit = 0;

  /// What the colour lets through.
  SDL_KERNEL Rgb transmission() const { return filter * rgb + transmit; }
  bool operator==(const Color&) const = default;
};

SDL_KERNEL inline Color operator+(const Color& a, const Color& b) {
  return {a.rgb + b.rgb, a.filter + b.filter, a.transmit + b.transmit};
}

SDL_KERNEL inline Color operator*(const Color& color, float factor) {
  return {color.rgb * factor, color.filter * factor, color.transmit * factor};
}

SDL_KERNEL inline float grey(const Rgb& color) {
  return 0.297F * color.r + 0.589F * color.g + 0.114F * color.b;
}

SDL_KERNEL inline float sum_of_magnitudes(const Rgb& color) {
  return std::abs(color.r) + std::abs(color.g) + std::abs(color.b);
}

SDL_KERNEL inline bool is_black(const Rgb& color) { return color.r == 0 && color.g == 0 && color.b == 0; }

/// A transfer curve between stored values and linear light.
struct Gamma {
  enum class Curve : std::uint8_t { Power, Srgb, Bt709, Bt2020 };
  Curve curve = Curve::Power;
  float exponent = 1;  ///< For the other curves, that of a similar power.

  static constexpr Gamma linear() { return {}; }
  static constexpr Gamma power(float exponent) { return {Curve::Power, exponent}; }
  static constexpr Gamma srgb() { return {Curve::Srgb, 2.2F}; }
  static constexpr Gamma bt709() { return {Curve::Bt709, 1.956F}; }
  static constexpr Gamma bt2020() { return {Curve::Bt2020, 1.957F}; }

  SDL_KERNEL bool is_linear() const { return curve == Curve::Power && exponent == 1; }

  SDL_KERNEL float to_linear(float value) const {
    if (curve == Curve::Srgb) {
      return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
    }
    if (curve != Curve::Power) {
      return value < 4.5F * video_toe() ? value / 4.5F
                                        : std::pow((value + video_lift()) / (1 + video_lift()), 1 / 0.45F);
    }
    return exponent == 1 ? value : std::pow(std::max(value, 0.0F), exponent);
  }

  SDL_KERNEL float from_linear(float value) const {
    if (curve == Curve::Srgb) {
      return value <= 0.0031308F ? value * 12.92F : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
    }
    if (curve != Curve::Power) {
      return value < video_toe() ? 4.5F * value : (1 + video_lift()) * std::pow(value, 0.45F) - video_lift();
    }
    return exponent == 1 ? value : std::pow(std::max(value, 0.0F), 1 / exponent);
  }

  bool operator==(const Gamma&) const = default;

 private:
  SDL_KERNEL float video_toe() const { return curve == Curve::Bt709 ? 0.018F : 0.0181F; }
  SDL_KERNEL float video_lift() const { return curve == Curve::Bt709 ? 0.099F : 0.0993F; }
};

}  // namespace sdl
