#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/error.h"
#include "core/limits.h"
#include "io/image.h"
#include "io/picture_size.h"

namespace sdl {

ImageFile decode_png(std::string_view bytes);
ImageFile decode_jpeg(std::string_view bytes);
ImageFile decode_gif(std::string_view bytes);
// These four are read here because stb_image drops palette indexes and takes a cut-off file for a whole one.
ImageFile decode_bmp(std::string_view bytes);
ImageFile decode_tga(std::string_view bytes);
ImageFile decode_pnm(std::string_view bytes);
ImageFile decode_hdr(std::string_view bytes);

/// TGA has no signature, so this is the last guess.
bool looks_like_tga(std::string_view bytes);

std::string encode_png(const ImageFile& image);
std::string encode_pnm(const ImageFile& image, bool as_text);

struct ExrModule {
  static constexpr std::string_view module_name = "exr";
  ImageFile (*decode)(std::string_view bytes);
  std::string (*encode)(const ImageFile& image, const EncodingOptions& options);
};

struct TiffModule {
  static constexpr std::string_view module_name = "tiff";
  ImageFile (*decode)(std::string_view bytes);
};

inline constexpr const char* cut_short = "the file is cut short";

/// An image without samples yet. Refuses a size that is past the limits, or more than the file could hold at
/// the format's best compression.
inline ImageFile sized_image(ImageFile::Format format, std::int64_t width, std::int64_t height, int channels,
                             std::size_t file_bytes, double most_pixels_per_byte) {
  check_picture_size(width, height);
  if (static_cast<double>(width * height) > static_cast<double>(file_bytes) * most_pixels_per_byte) {
    throw InputError(
        fmt::format("{}: {} bytes cannot hold {} by {} pixels", cut_short, file_bytes, width, height));
  }
  return {.format = format,
          .width = static_cast<int>(width),
          .height = static_cast<int>(height),
          .channels = channels};
}

/// An infinite sample becomes the largest that half precision holds, and NaN 0.
inline float finite_sample(double value) {
  constexpr double brightest = 1e30;
  if (std::isfinite(value)) return static_cast<float>(std::clamp(value, -brightest, brightest));
  return std::isnan(value) ? 0 : value > 0 ? 65504 : -65504;
}

/// Reads bytes in order, and throws at the end of them.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  std::string_view rest() const { return rest_; }

  std::string_view take(std::size_t count) {
    if (count > rest_.size()) throw InputError(cut_short);
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::uint8_t byte() { return static_cast<std::uint8_t>(take(1)[0]); }

  std::uint32_t little_endian(int bytes) {
    std::uint32_t value = 0;
    for (int i = 0; i < bytes; ++i) value |= std::uint32_t{byte()} << (8 * i);
    return value;
  }

  /// Without its newline.
  std::string_view line() {
    const std::string_view text = take(rest_.find('\n'));
    take(1);
    return text;
  }

 private:
  std::string_view rest_;
};

}  // namespace sdl
