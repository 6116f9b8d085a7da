// Writing does without libpng, whose zlib uses one thread and takes several times as long as ISA-L.
// Beside libdeflate, at the lowest level of each, ISA-L is three times as fast for a file 7% larger.
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <png.h>
#include <tbb/parallel_for.h>
#include <zlib.h>

#include <cmath>
#include <memory>
#include <stdexcept>

#include "io/images/codecs.h"

namespace sdl {
namespace {

std::string big_endian(std::uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
          static_cast<char>(value)};
}

void add_chunk(std::string& file, std::string_view type, std::string_view data) {
  file.append(big_endian(data.size()));
  const std::size_t start = file.size();
  file.append(type).append(data);
  file.append(big_endian(
      crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(&file[start]), file.size() - start)));
}

/// Rows that are compressed on their own.
struct Strip {
  int top;
  int bottom;
  std::size_t size;  ///< Of the filtered rows.
  std::uint32_t checksum;
  std::string deflated;
};

/// Each row as its difference from the row above: the one filter that is both cheap and good on renders.
template <class Sample>
void filter_rows(const Strip& strip, const Sample* samples, std::size_t length, std::uint8_t* target) {
  constexpr std::uint8_t filter_up = 2;
  const std::vector<Sample> zeros(length);
  for (int y = strip.top; y < strip.bottom; ++y, target += sizeof(Sample) * length) {
    const Sample* const row = samples + y * length;
    const Sample* const above = y == 0 ? zeros.data() : row - length;
    *target++ = filter_up;
#pragma omp simd
    for (std::size_t i = 0; i < length; ++i) {
      if constexpr (sizeof(Sample) == 2) target[2 * i] = (row[i] >> 8) - (above[i] >> 8);
      target[sizeof(Sample) * (i + 1) - 1] = row[i] - above[i];
    }
  }
}

void compress_strip(const ImageFile& image, Strip& strip) {
  // One block for the compressor's tables, its input and its output.
  const std::size_t room = strip.size + strip.size / 8 + std::size_t{4} * ISAL_DEF_MAX_HDR_SIZE;
  const auto memory =
      std::make_unique_for_overwrite<std::uint8_t[]>(ISAL_DEF_LVL1_DEFAULT + strip.size + room);
  std::uint8_t* const filtered = memory.get() + ISAL_DEF_LVL1_DEFAULT;
  std::uint8_t* const packed = filtered + strip.size;
  if (image.samples16.empty()) {
    filter_rows(strip, image.samples8.data(), image.row_samples(), filtered);
  } else {
    filter_rows(strip, image.samples16.data(), image.row_samples(), filtered);
  }
  strip.checksum = isal_adler32(1, filtered, strip.size);

  isal_zstream stream;
  isal_deflate_init(&stream);
  stream.level = 1;
  stream.level_buf = memory.get();
  stream.level_buf_size = ISAL_DEF_LVL1_DEFAULT;
  stream.next_in = filtered;
  stream.next_out = packed;
  stream.avail_out = room;
  const auto feed = [&](std::size_t bytes, int flush, bool ends) {
    stream.avail_in = bytes;
    stream.flush = flush;
    stream.end_of_stream = ends ? 1 : 0;
    if (isal_deflate(&stream) != COMP_OK || stream.avail_out == 0)
      throw std::runtime_error("cannot compress the picture");
  };
  // The first byte goes alone. Where ISA-L 2.30 starts with more, its output can depend on the address of
  // `stream`, and one picture would not always give one file.
  feed(1, SYNC_FLUSH, false);
  feed(strip.size - 1, FULL_FLUSH, strip.bottom == image.height);
  strip.deflated.assign(reinterpret_cast<const char*>(packed), stream.total_out);
}

/// The strips follow from the picture's size alone, so threads do not change the file.
void add_samples(std::string& file, const ImageFile& image, int sample_bytes) {
  constexpr std::size_t strip_bytes = 128 << 10;
  const std::size_t row_bytes = image.row_samples() * sample_bytes + 1;
  const auto rows = static_cast<int>(strip_bytes / row_bytes + 1);
  std::vector<Strip> strips;
  for (int top = 0; top < image.height; top += rows) {
    const int bottom = std::min(top + rows, image.height);
    strips.push_back({top, bottom, (bottom - top) * row_bytes});
  }
  tbb::parallel_for(std::size_t{0}, strips.size(), [&](std::size_t i) { compress_strip(image, strips[i]); });

  std::uint32_t checksum = 1;
  std::size_t file_size = file.size();
  for (const Strip& strip : strips) {
    checksum = adler32_combine(checksum, strip.checksum, static_cast<z_off_t>(strip.size));
    file_size += strip.deflated.size() + 32;
  }
  file.reserve(file_size);
  constexpr std::string_view zlib_header = "\x78\x01";
  strips.front().deflated.insert(0, zlib_header);
  strips.back().deflated.append(big_endian(checksum));
  for (const Strip& strip : strips) add_chunk(file, "IDAT", strip.deflated);
}

}  // namespace

std::string encode_png(const ImageFile& image) {
  constexpr char color_types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                  PNG_COLOR_TYPE_RGB_ALPHA};
  const int sample_bytes = image.samples16.empty() ? 1 : 2;
  std::string file = "\x89PNG\r\n\x1a\n";
  add_chunk(file, "IHDR",
            big_endian(image.width) + big_endian(image.height) +
                std::string{static_cast<char>(8 * sample_bytes), color_types[image.channels - 1], 0, 0, 0});
  if (const std::optional<Gamma>& gamma = image.declared_gamma) {
    add_chunk(file, "gAMA", big_endian(std::lround(100'000 / gamma->exponent)));
    if (gamma->curve == Gamma::Curve::Srgb)
      add_chunk(file, "sRGB", std::string(1, PNG_sRGB_INTENT_PERCEPTUAL));
  }
  add_samples(file, image, sample_bytes);
  add_chunk(file, "IEND", "");
  return file;
}

}  // namespace sdl
