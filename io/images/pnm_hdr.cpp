#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <limits>

#include "io/images/codecs.h"
#include "io/images/orientation.h"

namespace sdl {
namespace {

std::uint32_t read_pnm_number(ByteReader& in) {
  for (;;) {
    const std::string_view rest = in.rest();
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), value);
    if (error == std::errc()) {
      in.take(end - rest.data());
      return value;
    }
    if (const int skipped = in.byte(); skipped == '#') {
      in.line();
    } else if (std::isspace(skipped) == 0) {
      throw InputError("a number in it is damaged");
    }
  }
}

using Rgbe = std::array<std::uint8_t, 4>;

void read_hdr_channel(ByteReader& in, std::vector<Rgbe>& row, int channel) {
  for (std::size_t x = 0; x < row.size();) {
    const std::size_t code = in.byte();
    const bool repeating = code > 128;
    const std::size_t count = repeating ? code - 128 : code;
    if (count == 0 || x + count > row.size()) throw InputError("a row is damaged");
    const std::string_view values = in.take(repeating ? 1 : count);
    for (std::size_t i = 0; i < count; ++i) row[x++][channel] = values[repeating ? 0 : i];
  }
}

/// In older files, a pixel of 1, 1, 1 repeats the one before. Each such pixel gives one byte of the count.
void read_hdr_pixels(ByteReader& in, std::vector<Rgbe>& row) {
  Rgbe last = row.back();
  int shift = 0;
  for (std::size_t x = 0; x < row.size();) {
    Rgbe pixel;
    std::copy_n(in.take(4).begin(), 4, pixel.begin());
    if (pixel[0] != 1 || pixel[1] != 1 || pixel[2] != 1) {
      row[x++] = last = pixel;
      shift = 0;
      continue;
    }
    const std::size_t count = std::size_t{pixel[3]} << shift;
    if (shift > 24 || x + count > row.size()) throw InputError("a row is damaged");
    std::fill_n(&row[x], count, last);
    x += count;
    shift += 8;
  }
}

struct HdrSize {
  int rows = 0;
  int columns = 0;
  Orientation orientation;
};

HdrSize read_hdr_size(ByteReader& in) {
  HdrSize size;
  char slow[3] = "";
  char fast[3] = "";
  const int found =
      std::sscanf(std::string(in.line()).c_str(), "%2s %9d %2s %9d", slow, &size.rows, fast, &size.columns);
  const bool turned = slow[1] == 'X';
  const std::string_view x = turned ? slow : fast;
  const std::string_view y = turned ? fast : slow;
  if (found != 4 || (x != "+X" && x != "-X") || (y != "+Y" && y != "-Y"))
    throw InputError("its size is not given as '-Y rows +X columns'");
  size.orientation = {turned, x == "-X", y == "+Y"};
  return size;
}

void read_hdr_row(ByteReader& in, std::vector<Rgbe>& row) {
  const char runs_mark[] = {2, 2, static_cast<char>(row.size() >> 8), static_cast<char>(row.size())};
  if (row.size() >= 8 && row.size() < 0x8000 && in.rest().starts_with(std::string_view(runs_mark, 4))) {
    in.take(4);
    for (int channel = 0; channel < 4; ++channel) read_hdr_channel(in, row, channel);
  } else {
    read_hdr_pixels(in, row);
  }
}

}  // namespace

ImageFile decode_pnm(std::string_view bytes) {
  ByteReader in(bytes);
  const char kind = in.take(2)[1];
  const bool text = kind <= '3';
  const int channels = kind == '3' || kind == '6' ? 3 : 1;
  const std::uint32_t width = read_pnm_number(in);
  const std::uint32_t height = read_pnm_number(in);
  const std::uint32_t most = read_pnm_number(in);
  if (most == 0 || most > 65535) throw InputError("its largest value must be from 1 to 65535");
  ImageFile image = sized_image(ImageFile::Format::Pnm, width, height, channels, bytes.size(), 1);
  in.take(1);

  const auto read_sample = [&]() -> std::uint32_t {
    if (text) return read_pnm_number(in);
    const std::uint32_t first = in.byte();
    return most > 255 ? first << 8 | in.byte() : first;
  };
  const auto fill = [&](auto& samples, std::uint32_t full) {
    samples.resize(image.sample_count());
    for (auto& sample : samples) {
      const std::uint32_t value = std::min(read_sample(), most);
      sample = most == full ? value : (value * full + most / 2) / most;
    }
  };
  if (most == 255) {
    fill(image.samples8, 255);
  } else {
    fill(image.samples16, 65535);
  }
  return image;
}

std::string encode_pnm(const ImageFile& image, bool as_text) {
  std::string file = fmt::format("P{}\n{} {}\n{}\n", (image.channels == 1 ? 5 : 6) - (as_text ? 3 : 0),
                                 image.width, image.height, image.samples16.empty() ? 255 : 65535);
  if (as_text) {
    for (std::size_t i = 0; i < image.sample_count(); ++i) {
      file += std::to_string(image.samples16.empty() ? image.samples8[i] : image.samples16[i]);
      file += (i + 1) % image.channels == 0 ? '\n' : ' ';
    }
    return file;
  }
  file.append(image.samples8.begin(), image.samples8.end());
  for (const std::uint16_t sample : image.samples16)
    file += {static_cast<char>(sample >> 8), static_cast<char>(sample)};
  return file;
}

ImageFile decode_hdr(std::string_view bytes) {
  ByteReader in(bytes);
  float exposure = 1;
  for (std::string line(in.line()); !line.empty() && line != "\r"; line = in.line()) {
    if (float factor = 0; std::sscanf(line.c_str(), "EXPOSURE=%f", &factor) == 1 && factor > 0)
      exposure *= factor;
  }
  const auto [height, width, orientation] = read_hdr_size(in);
  // The older run lengths fit a plain row into a few bytes.
  ImageFile image =
      sized_image(ImageFile::Format::Hdr, width, height, 3, bytes.size(), std::clamp(width / 8, 16, 4096));
  image.samples_float.resize(image.sample_count());

  constexpr float largest_scale = std::numeric_limits<float>::max() / 256;  // So that samples stay finite.
  std::array<float, 256> scales{};
  for (int exponent = 1; exponent < 256; ++exponent)
    scales[exponent] = std::fmin(std::ldexp(1 / exposure, exponent - 136), largest_scale);
  std::vector<Rgbe> row(width);
  for (int y = 0; y < height; ++y) {
    read_hdr_row(in, row);
    float* target = &image.samples_float[y * image.row_samples()];
    for (const Rgbe& pixel : row) {
      for (int channel = 0; channel < 3; ++channel)
        *target++ = static_cast<float>(pixel[channel]) * scales[pixel[3]];
    }
  }
  return upright(std::move(image), orientation);
}

}  // namespace sdl
