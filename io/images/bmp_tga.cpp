#include <algorithm>
#include <bit>
#include <cstdlib>

#include "io/images/codecs.h"

namespace sdl {
namespace {

using Rgba = std::array<std::uint8_t, 4>;

/// Where red, green, blue and alpha lie in a packed pixel.
using Masks = std::array<std::uint32_t, 4>;

Masks usual_masks(int bits, bool alpha) {
  if (bits <= 16) return {0x7c00, 0x03e0, 0x001f, 0};
  return {0xff0000, 0xff00, 0xff, alpha ? 0xff000000 : 0};
}

Rgba unpack(std::uint32_t pixel, const Masks& masks) {
  Rgba color{0, 0, 0, 255};
  for (int i = 0; i < 4; ++i) {
    if (masks[i] == 0) continue;
    const int shift = std::countr_zero(masks[i]);
    const std::uint64_t value = (pixel & masks[i]) >> shift;
    const std::uint64_t most = masks[i] >> shift;
    color[i] = most == 255 ? value : (value * 255 + most / 2) / most;
  }
  return color;
}

void flip_rows(ImageFile& image) {
  const auto row = [&](int y) { return image.samples8.data() + y * image.row_samples(); };
  for (int y = 0; y < image.height / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(image.height - 1 - y));
}

struct BmpHeader {
  enum Compression : std::uint32_t { Plain, RunLengths8, RunLengths4, BitFields };

  std::uint32_t pixels_offset = 0;
  std::uint32_t size = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;  ///< Negative if the top row comes first.
  int bits = 0;
  std::uint32_t compression = Plain;
  std::uint32_t colors = 0;
  Masks masks{};

  static constexpr std::size_t offset = 14;
  bool is_os2() const { return size == 12; }
  bool has_runs() const { return compression == RunLengths8 || compression == RunLengths4; }
};

BmpHeader read_bmp_header(ByteReader in) {
  BmpHeader header;
  in.take(10);
  header.pixels_offset = in.little_endian(4);
  header.size = in.little_endian(4);
  header.width = static_cast<std::int32_t>(in.little_endian(header.is_os2() ? 2 : 4));
  header.height = static_cast<std::int32_t>(in.little_endian(header.is_os2() ? 2 : 4));
  in.take(2);
  header.bits = static_cast<int>(in.little_endian(2));
  header.masks = usual_masks(header.bits, false);
  if (!header.is_os2()) {
    header.compression = in.little_endian(4);
    in.take(12);
    header.colors = in.little_endian(4);
    in.take(4);
  }
  if (header.compression == BmpHeader::BitFields) {
    for (int i = 0; i < (header.size >= 56 ? 4 : 3); ++i) header.masks[i] = in.little_endian(4);
  }
  const int bits = header.bits;
  const bool known_depth = bits == 1 || bits == 4 || bits == 8 || bits == 16 || bits == 24 || bits == 32;
  if (!known_depth || header.compression > BmpHeader::BitFields || (header.has_runs() && bits > 8)) {
    throw InputError("this kind of BMP file is not supported");
  }
  if (bits <= 8 && (header.colors == 0 || header.colors > 1U << bits)) header.colors = 1U << bits;
  return header;
}

/// Index `x` of those packed into `bytes`, high bits first.
std::uint8_t packed_index(std::string_view bytes, int x, int bits) {
  const int first_bit = x * bits;
  return (static_cast<std::uint8_t>(bytes[first_bit / 8]) >> (8 - bits - first_bit % 8)) & ((1 << bits) - 1);
}

void read_bmp_rows(ByteReader in, const BmpHeader& header, ImageFile& image) {
  std::uint8_t* target = image.samples8.data();
  for (int y = 0; y < image.height; ++y) {
    ByteReader row(in.take((header.width * header.bits + 31) / 32 * 4));
    for (int x = 0; x < image.width; ++x) {
      if (header.bits <= 8) {
        *target++ = packed_index(row.rest(), x, header.bits);
      } else {
        target = std::copy_n(unpack(row.little_endian(header.bits / 8), header.masks).begin(), image.channels,
                             target);
      }
    }
  }
}

void read_bmp_runs(ByteReader in, int bits, ImageFile& image) {
  enum Escape { EndOfRow, EndOfPicture, Move };
  std::size_t x = 0;
  int y = 0;
  const auto put = [&](std::uint8_t index) {
    if (x < image.row_samples()) image.samples8[y * image.row_samples() + x++] = index;
  };
  while (y < image.height) {
    if (const int repeats = in.byte()) {
      const std::string_view indexes = in.take(1);
      for (int i = 0; i < repeats; ++i) put(packed_index(indexes, i % (8 / bits), bits));
    } else if (const int escape = in.byte(); escape == EndOfRow) {
      x = 0;
      ++y;
    } else if (escape == EndOfPicture) {
      return;
    } else if (escape == Move) {
      x += in.byte();
      y += in.byte();
    } else {
      const std::string_view indexes = in.take(std::size_t{2} * ((escape * bits + 15) / 16));
      for (int i = 0; i < escape; ++i) put(packed_index(indexes, i, bits));
    }
  }
}

struct TgaHeader {
  enum Kind { Indexed = 1, Color, Grey };

  explicit TgaHeader(ByteReader& in) {
    id_length = in.byte();
    map_kind = in.byte();
    const int type = in.byte();
    kind = type & ~8;
    has_runs = (type & 8) != 0;
    first_color = in.little_endian(2);
    colors = in.little_endian(2);
    color_bits = in.byte();
    in.take(4);
    width = in.little_endian(2);
    height = in.little_endian(2);
    bits = in.byte();
    const int descriptor = in.byte();
    right_first = (descriptor & 0x10) != 0;
    top_first = (descriptor & 0x20) != 0;
  }

  static bool is_color_depth(int depth) { return depth == 15 || depth == 16 || depth == 24 || depth == 32; }

  bool is_valid() const {
    if (map_kind > 1 || (map_kind == 1 && !is_color_depth(color_bits))) return false;
    return (kind == Indexed && map_kind == 1 && colors > 0 && bits == 8) ||
           (kind == Color && is_color_depth(bits)) || (kind == Grey && (bits == 8 || bits == 16));
  }

  int channels() const {
    if (kind != Color) return bits / 8;
    return bits == 32 ? 4 : 3;
  }

  int id_length, map_kind, kind, color_bits, bits;
  std::uint32_t first_color, colors, width, height;
  bool has_runs, right_first, top_first;
};

void read_tga_pixels(ByteReader in, const TgaHeader& header, ImageFile& image) {
  const Masks masks =
      header.kind == TgaHeader::Color ? usual_masks(header.bits, true) : Masks{0xff, 0xff00, 0, 0};
  Rgba color{};
  int left_in_packet = 0;
  bool repeating = false;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x, --left_in_packet) {
      const bool packet_starts = header.has_runs && left_in_packet == 0;
      if (packet_starts) {
        const int packet = in.byte();
        repeating = packet >= 128;
        left_in_packet = packet % 128 + 1;
      }
      if (packet_starts || !repeating) color = unpack(in.little_endian((header.bits + 7) / 8), masks);
      const std::size_t column = header.right_first ? image.width - 1 - x : x;
      std::copy_n(color.begin(), image.channels,
                  &image.samples8[y * image.row_samples() + column * image.channels]);
    }
  }
}

}  // namespace

ImageFile decode_bmp(std::string_view bytes) {
  const BmpHeader header = read_bmp_header(ByteReader(bytes));
  const int color_channels = header.masks[3] != 0 ? 4 : 3;
  ImageFile image = sized_image(ImageFile::Format::Bmp, header.width, std::abs(header.height),
                                header.bits <= 8 ? 1 : color_channels, bytes.size(),
                                header.has_runs() ? 1024 : 8.0 / header.bits);
  if (header.bits <= 8) {
    ByteReader colors(bytes);
    colors.take(BmpHeader::offset + header.size);
    for (std::uint32_t i = 0; i < header.colors; ++i) {
      image.palette.push_back(unpack(colors.little_endian(header.is_os2() ? 3 : 4), usual_masks(24, false)));
    }
  }
  ByteReader pixels(bytes);
  pixels.take(header.pixels_offset);
  image.samples8.resize(image.sample_count());
  if (header.has_runs()) {
    read_bmp_runs(pixels, header.bits, image);
  } else {
    read_bmp_rows(pixels, header, image);
  }
  if (header.height > 0) flip_rows(image);
  return image;
}

bool looks_like_tga(std::string_view bytes) {
  ByteReader in(bytes);
  return bytes.size() >= 18 && TgaHeader(in).is_valid();
}

ImageFile decode_tga(std::string_view bytes) {
  ByteReader in(bytes);
  const TgaHeader header(in);
  ImageFile image = sized_image(ImageFile::Format::Tga, header.width, header.height, header.channels(),
                                bytes.size(), header.has_runs ? 64 : 1);
  in.take(header.id_length);
  if (header.map_kind == 1) {
    std::vector<Rgba> palette(std::min(header.first_color, 256U), Rgba{0, 0, 0, 255});
    for (std::uint32_t i = 0; i < header.colors; ++i) {
      const Rgba color = unpack(in.little_endian((header.color_bits + 7) / 8),
                                usual_masks(header.color_bits, header.color_bits == 32));
      if (palette.size() < 256) palette.push_back(color);
    }
    if (header.kind == TgaHeader::Indexed) image.palette = std::move(palette);
  }
  image.samples8.resize(image.sample_count());
  read_tga_pixels(in, header, image);
  if (!header.top_first) flip_rows(image);
  return image;
}

}  // namespace sdl
