#include "render/film/develop.h"

#include <catch2/catch.hpp>
#include <limits>

namespace sdl {
namespace {

TEST_CASE("The table of bytes agrees with the plain formula") {
  const Gamma working = GENERATE(Gamma::linear(), Gamma::srgb(), Gamma::power(2.2F), Gamma::power(0.8F));
  const Gamma file = GENERATE(Gamma::linear(), Gamma::srgb(), Gamma::power(1.8F));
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

TEST_CASE("Values outside the range are clamped, and NaN is black") {
  Film film(1, 1);
  film.at(0, 0).color = {-1, std::numeric_limits<float>::infinity(), std::numeric_limits<float>::quiet_NaN()};
  CHECK(develop(film, Gamma::linear(), {}).samples8 == std::vector<std::uint8_t>{0, 255, 0});
  CHECK(develop(film, Gamma::linear(), {.bits = 16}).samples16 == std::vector<std::uint16_t>{0, 65535, 0});
}

}  // namespace
}  // namespace sdl
