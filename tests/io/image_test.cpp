#include "io/image.h"

#include <catch2/catch.hpp>
#include <random>

#include "core/error.h"
#include "core/math/random.h"

// Files written by another program are read in tests/program/images_test.py.

namespace sdl {
namespace {

using namespace std::string_literals;
using Format = ImageFile::Format;
using Bytes = std::vector<std::uint8_t>;

bool holds_floats(Format format) { return format == Format::Hdr || format == Format::Exr; }

/// Runs of equal pixels between changing ones, with values that every lossless format holds exactly.
ImageFile sample_image(Format format, int channels) {
  ImageFile image{.format = format, .width = 13, .height = 5, .channels = channels};
  for (std::size_t i = 0; i < image.sample_count(); ++i) {
    const std::size_t pixel = i / channels;
    const auto value =
        static_cast<std::uint8_t>((pixel % 8 < 4 ? pixel : pixel / 8) * 37 + i % channels * 50);
    if (holds_floats(format)) {
      image.samples_float.push_back(static_cast<float>(value) / 64);
    } else {
      image.samples8.push_back(value);
    }
  }
  return image;
}

std::string little_endian(std::initializer_list<std::uint32_t> values) {
  std::string bytes;
  for (const std::uint32_t value : values) {
    for (const int shift : {0, 8, 16, 24}) bytes += static_cast<char>(value >> shift);
  }
  return bytes;
}

TEST_CASE("What is written is read back") {
  const auto [format, channels] = GENERATE(table<Format, int>({{Format::Png, 1},
                                                               {Format::Png, 2},
                                                               {Format::Png, 3},
                                                               {Format::Png, 4},
                                                               {Format::Tga, 3},
                                                               {Format::Tga, 4},
                                                               {Format::Bmp, 3},
                                                               {Format::Bmp, 4},
                                                               {Format::Pnm, 1},
                                                               {Format::Pnm, 3},
                                                               {Format::Hdr, 3},
                                                               {Format::Exr, 3},
                                                               {Format::Exr, 4}}));
  const ImageFile image = sample_image(format, channels);
  const ImageFile read = decode_image(encode_image(image, {.tga_run_lengths = GENERATE(false, true)}));
  CHECK(read.format == image.format);
  CHECK(read.width == image.width);
  CHECK(read.samples8 == image.samples8);
  CHECK(read.samples_float == image.samples_float);
}

TEST_CASE("A PNG of many strips is read back, even if it cannot be compressed") {
  const auto [width, height] = GENERATE(std::pair(300, 700), std::pair(1, 100'000), std::pair(70'000, 3));
  const unsigned levels = GENERATE(1, 4, 256);
  ImageFile image{.width = width, .height = height, .channels = 3};
  Random random(1);
  for (std::size_t i = 0; i < image.sample_count(); ++i) image.samples8.push_back(random.bits() % levels);
  const bool is_same = decode_image(encode_image(image)).samples8 == image.samples8;
  CHECK(is_same);
}

TEST_CASE("PNG and PPM keep 16 bits, and PNG its gamma") {
  ImageFile image{
      .width = 1, .height = 2, .channels = 3, .samples16 = {0x01ff, 0xff00, 7, 0x0200, 0x00ff, 65535}};
  image.declared_gamma = GENERATE(Gamma::srgb(), Gamma::linear(), Gamma::power(2));
  const ImageFile png = decode_image(encode_image(image));
  CHECK(png.samples16 == image.samples16);
  CHECK(png.declared_gamma == image.declared_gamma);
  image.format = Format::Pnm;
  CHECK(decode_image(encode_image(image)).samples16 == image.samples16);
}

TEST_CASE("A PGM file may be text, with comments and any range") {
  CHECK(decode_image("P2\r\n# made by hand\r\n3 1 # size\r\n5\r\n0 1 5").samples16 ==
        std::vector<std::uint16_t>{0, 13107, 65535});
}

TEST_CASE("A BMP file with run lengths keeps its indexes") {
  const std::string head =
      "BM" + little_endian({0, 0, 62, 40, 4, 2, 0x0008'0001, 1, 0, 0, 0, 2, 0, 0x102030, 0xffffff});
  const ImageFile image = decode_image(head + "\x04\x01\0\0"s + "\0\x03\x01\0\x01\0"s + "\0\x01"s);
  CHECK(image.samples8 == Bytes{1, 0, 1, 0, 1, 1, 1, 1});
  CHECK(image.palette.at(0) == std::array<std::uint8_t, 4>{0x10, 0x20, 0x30, 255});
}

TEST_CASE("An HDR file may have the older run lengths, and any axes") {
  const std::string head = "#?RADIANCE\n\n";
  const std::string one = "\x80\x80\x80\x81";
  const std::string two = "\x80\x80\x80\x82";
  const ImageFile runs = decode_image(head + "-Y 1 +X 260\n" + one + "\1\1\1\2" + "\1\1\1\1" + two);
  CHECK(std::count(runs.samples_float.begin(), runs.samples_float.end(), 1) == 3 * 259);
  CHECK(runs.samples_float.back() == 2);
  CHECK_THROWS_WITH(decode_image(head + "-Y 1 +X 2\n" + one + "\1\1\1\2"), "a row is damaged");
  const ImageFile turned = decode_image(head + "+X 1 +Y 2\n" + one + two);
  CHECK(turned.width == 1);
  CHECK(turned.samples_float == std::vector<float>{2, 2, 2, 1, 1, 1});
}

TEST_CASE("A TGA file is written from the top") {
  const std::string file = encode_image(
      {.format = Format::Tga, .width = 1, .height = 2, .channels = 3, .samples8 = {1, 1, 1, 2, 2, 2}});
  CHECK(file.substr(17) == "\x20\1\1\1\2\2\2");
}

TEST_CASE("An absurd size is refused before anything is allocated") {
  CHECK_THROWS_WITH(decode_image("P6 1000000 1000000 255 "), Catch::Contains("too large"));
  CHECK_THROWS_WITH(decode_image("P6 16000 16000 255 abc"), Catch::Contains("cannot hold"));
  CHECK_THROWS_WITH(decode_image("#?RADIANCE\n\n-Y 16000 +X 16000\n"), Catch::Contains("cannot hold"));
  CHECK_THROWS_WITH(
      decode_image("BM" + little_endian({0, 0, 54, 40, 9, 0x8000'0000, 0x0018'0001, 0, 0, 0, 0, 0, 0})),
      Catch::Contains("too large"));
}

TEST_CASE("A cut-off file is an error, and a damaged one is never worse") {
  const Format format =
      GENERATE(Format::Png, Format::Jpeg, Format::Tga, Format::Bmp, Format::Pnm, Format::Hdr, Format::Exr);
  const std::string whole = encode_image(sample_image(format, 3), {.tga_run_lengths = true});
  constexpr std::size_t png_trailer = 24;  // Checksums and the end mark, after the last pixel.
  for (std::size_t size = 0; size + png_trailer < whole.size(); ++size) {
    CAPTURE(format, size);
    CHECK_THROWS_AS(decode_image(whole.substr(0, size)), InputError);
  }
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    std::string damaged = whole;
    damaged[random() % damaged.size()] = static_cast<char>(random());
    try {
      const ImageFile image = decode_image(damaged);
      CHECK(image.samples8.size() + image.samples16.size() + image.samples_float.size() ==
            image.sample_count());
    } catch (const InputError&) {
      continue;
    }
  }
}

}  // namespace
}  // namespace sdl
