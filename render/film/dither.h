#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "io/image.h"

namespace sdl {

enum class DitherMethod : std::uint8_t {
  BlueNoise,
  InvertedBlueNoise,  ///< For red and blue, which keeps the noise out of the brightness.
  Bayer2,
  Bayer3,
  Bayer4,
  AlongRows,
  SierraLite,
  FloydSteinberg,
  Atkinson,
  Burkes,
  JarvisJudiceNinke,
  Sierra2,
  Sierra3,
  Stucki,
};

/// As `Dither_Method` names them, in the same order.
inline constexpr std::string_view dither_method_names[] = {"BN", "BNX", "B2", "B3", "B4", "D1", "D2",
                                                           "FS", "AT",  "BK", "JN", "S2", "S3", "ST"};

/// In any letter case.
std::optional<DitherMethod> dither_method_named(std::string_view name);

/// Fills the samples of an image, which has its size and channels, from linear `light` between 0 and 1. They
/// take 2^`bits` levels, spread over the range of 8 or 16 bits. A dither keeps the mean light; alpha is only
/// rounded.
void quantise(std::span<const float> light, const Gamma& encoding, int bits,
              std::optional<DitherMethod> dither, ImageFile& image);

}  // namespace sdl
