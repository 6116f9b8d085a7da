#include "render/film/develop.h"

#include <catch2/catch.hpp>
#include <limits>
#include <set>

namespace sdl {
namespace {

TEST_CASE("The table of bytes agrees with the plain formula") {
  const Gamma working = GENERATE(Gamma::linear(), Gamma::srgb(), Gamma::power(2.2F), Gamma::power(0.8F));
  const Gamma file = GENERATE(Gamma::linear(), Gamma::srgb(), Gamma::power(1.8F), Gamma::bt2020());
  Film film(20'000, 1);
  for (int x = 0; x < film.width; ++x) {
    const float share = static_cast<float>(x) / 19'999;
    film.at(x, 0).color = {share, share * share * share, std::pow(share, 12.0F)};
  }
  const ImageFile image = develop(film, working, {.gamma = file});
  float worst = 0;
  for (int i = 0; i < 3 * film.width; ++i) {
    const float exact = 255 * file.from_linear(working.to_linear(film.at(i / 3, 0).color[i % 3]));
    worst = std::max(worst, std::abs(static_cast<float>(image.samples8[i]) - exact));
  }
  CHECK(worst < 0.501F);
}

TEST_CASE("Every dither keeps the mean light, and no two give the same picture") {
  const int bits = GENERATE(1, 3, 8);
  constexpr float light = 0.4F;
  Film film(192, 64);
  for (Pixel& pixel : film.pixels) pixel.color = Rgb(light);
  std::set<std::vector<std::uint8_t>> pictures;
  for (std::size_t number = 0; number < std::size(dither_method_names); ++number) {
    const auto method = static_cast<DitherMethod>(number);
    const std::vector<std::uint8_t> samples =
        develop(film, Gamma::linear(), {.bits = bits, .dither = true, .dither_method = method}).samples8;
    const auto light_of = [](std::uint8_t sample) {
      return Gamma::srgb().to_linear(static_cast<float>(sample) / 255);
    };
    const std::set<std::uint8_t> levels(samples.begin(), samples.end());
    double sum = 0;
    for (const std::uint8_t sample : samples) sum += light_of(sample);
    // A small matrix has few steps, and Atkinson's method drops some of the error.
    const bool is_coarse = method == DitherMethod::Atkinson || dither_method_names[number][1] <= '4';
    const double step = light_of(*levels.rbegin()) - light_of(*levels.begin());
    INFO(dither_method_names[number] << " at " << bits << " bits");
    CHECK(levels.size() == 2);
    CHECK(sum / static_cast<double>(samples.size()) ==
          Approx(light).margin((is_coarse ? 0.13 : 0.02) * step));
    pictures.insert(samples);
  }
  CHECK(pictures.size() == std::size(dither_method_names));
}

TEST_CASE("Values outside the range are clamped, and NaN is black") {
  Film film(1, 1);
  film.at(0, 0).color = {-1, std::numeric_limits<float>::infinity(), std::numeric_limits<float>::quiet_NaN()};
  CHECK(develop(film, Gamma::linear(), {}).samples8 == std::vector<std::uint8_t>{0, 255, 0});
  CHECK(develop(film, Gamma::linear(), {.bits = 16}).samples16 == std::vector<std::uint16_t>{0, 65535, 0});
}

TEST_CASE("The neutral tone map changes nothing up to white, and keeps the hue beyond") {
  Film film(3, 1);
  film.at(0, 0).color = Rgb(1);
  film.at(1, 0).color = {0.9F, 0.2F, 0.01F};
  const PictureFormat neutral{.gamma = Gamma::linear(), .tone_map = ToneMap::Neutral};
  CHECK(develop(film, Gamma::linear(), neutral).samples8 ==
        develop(film, Gamma::linear(), {.gamma = Gamma::linear()}).samples8);
  film.at(2, 0).color = {4, 1.6F, 0.8F};
  const std::vector<std::uint8_t> bytes = develop(film, Gamma::linear(), neutral).samples8;
  CHECK(bytes[6] == 255);
  CHECK((bytes[7] - bytes[8]) / (255.0 - bytes[8]) == Approx(0.25).margin(0.01));
}

TEST_CASE("Exposure multiplies linear light, whatever the working space") {
  Film film(1, 1);
  film.at(0, 0).color = Rgb(0.5F);
  const ImageFile image = develop(film, Gamma::power(2), {.file = ImageFile::Format::Exr, .exposure = 3});
  CHECK(image.samples_float[0] == Approx(2));
}

}  // namespace
}  // namespace sdl
