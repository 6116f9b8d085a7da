#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/color.h"

namespace sdl {

/// Numbers for each pixel beside its colour, top row first.
struct ImageLayer {
  std::string name;
  std::string channels;  ///< A letter for each.
  std::vector<float> samples;
};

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
  std::vector<ImageLayer> layers;  ///< Written to EXR only, and never read.

  std::size_t row_samples() const { return static_cast<std::size_t>(width) * channels; }
  std::size_t sample_count() const { return row_samples() * height; }
};

/// Tells the format from the contents. Throws `InputError`.
ImageFile read_image(const std::string& path);
ImageFile decode_image(std::string_view bytes);

struct EncodingOptions {
  int jpeg_quality = 95;
  bool tga_run_lengths = false;
  bool pnm_as_text = false;
  bool exr_floats = false;  ///< 32 bits for the colour, in place of 16. Layers always have 32.
};

/// Throws `InputError` if the format has no room for the size.
void check_format_holds(ImageFile::Format format, int width, int height);

/// The bytes of a file in `image.format`. PNG and PNM take 8 or 16 bits, HDR and EXR floats, and JPEG, TGA
/// and BMP 8 bits. PNM, JPEG and HDR take no alpha, and no format a palette.
std::string encode_image(const ImageFile& image, const EncodingOptions& options = {});

}  // namespace sdl
