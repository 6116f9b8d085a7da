#pragma once

#include <bit>

#include "core/color.h"

namespace sdl {

/// In 20 bytes, since a scene may store many millions.
struct Photon {
  Vec3f offset;  ///< From its map's origin.
  /// From the lowest: the high halves of the power's three floats, and a byte for each coordinate of the
  /// direction, on an unfolded octahedron.
  std::uint32_t bits[2];

  /// `power` is the light's colour times the area, or in media the volume, that the photon stands for.
  static Photon of(const Vec3f& offset, const Vec3f& toward_light, const Rgb& power) {
    const auto half = [](float value) { return (std::bit_cast<std::uint32_t>(value) + 0x8000) >> 16; };
    const auto byte = [](float value) { return static_cast<std::uint32_t>(127.5F + 127 * value); };
    const Vec3f corner = toward_light / sum_of_magnitudes(toward_light);
    const float fold = std::max(-corner.z, 0.0F);
    return {offset,
            {half(power.r) | half(power.g) << 16, half(power.b) |
                                                      byte(corner.x + std::copysign(fold, corner.x)) << 16 |
                                                      byte(corner.y + std::copysign(fold, corner.y)) << 24}};
  }

  SDL_KERNEL static Rgb power_in(std::uint32_t low, std::uint32_t high) {
    return {std::bit_cast<float>(low << 16), std::bit_cast<float>(low & 0xffff0000),
            std::bit_cast<float>(high << 16)};
  }

  SDL_KERNEL static Vec3f direction_in(std::uint32_t high) {
    const float x = static_cast<float>(static_cast<int>(high >> 16 & 255) - 127) * (1.0F / 127);
    const float y = static_cast<float>(static_cast<int>(high >> 24) - 127) * (1.0F / 127);
    const float z = 1 - std::abs(x) - std::abs(y);
    const float fold = z < 0 ? -z : 0;
    const Vec3f corner{x - std::copysign(fold, x), y - std::copysign(fold, y), z};
    return corner * (1 / std::sqrt(dot(corner, corner)));
  }

  SDL_KERNEL Rgb power() const { return power_in(bits[0], bits[1]); }
  SDL_KERNEL Vec3f toward_light() const { return direction_in(bits[1]); }
  bool is_finite() const { return sdl::is_finite(offset + power()); }
};

/// The photons' density on a surface already holds the cosine that shading will apply again.
SDL_KERNEL inline float per_cosine(const Vec3f& toward_light, const Vec3f& normal) {
  const float cosine = std::abs(dot(toward_light, normal));
  return 1 / (cosine > 0.1F ? cosine : 0.1F);
}

}  // namespace sdl
