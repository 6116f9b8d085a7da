#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/color.h"

namespace sdl {

/// An image file's samples as stored, top row first. Exactly one of the sample lists is filled.
struct ImageFile {
  enum class Format : std::uint8_t { Png, Jpeg, Gif, Tga, Pnm, Bmp, Hdr, Exr, Tiff, Iff };

  Format format = Format::Png;
  int width = 0;
  int height = 0;
  int channels = 0;  ///< Grey or a palette index; grey and alpha; RGB; RGBA.
  std::vector<std::uint8_t> samples8;
  std::vector<std::uint16_t> samples16;
  std::vector<float> samples_float;
  std::vector<std::array<std::uint8_t, 4>> palette;  ///< RGBA; empty unless the samples are indexes.
  std::optional<Gamma> declared_gamma;
};

/// Tells the format from the contents. Throws `InputError`.
ImageFile read_image(const std::string& path);

}  // namespace sdl
