#include "render/film/dither.h"

#include <strings.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/math/random.h"

namespace sdl {
namespace {

/// A square that tiles the picture. Its cells round up one after another, by their ranks, as the light rises.
struct ThresholdMatrix {
  int side;
  std::vector<int> ranks;

  float at(int x, int y) const {
    return (static_cast<float>(ranks[y % side * side + x % side]) + 0.5F) / static_cast<float>(ranks.size());
  }
};

/// Each next cell is the one in the largest void that the earlier ones leave, after Ulichney.
ThresholdMatrix make_blue_noise() {
  constexpr int side = 64;
  constexpr int reach = 7;
  ThresholdMatrix matrix{side, std::vector<int>(std::size_t{side} * side)};
  std::vector<float> crowding(matrix.ranks.size());
  Random random;
  // Without this unevenness, the first cells would form a lattice.
  for (float& cell : crowding) cell = 0.01F * static_cast<float>(random.uniform());
  float bell[2 * reach + 1];
  for (int i = -reach; i <= reach; ++i) bell[i + reach] = std::exp(static_cast<float>(-i * i) / 4.5F);
  for (int rank = 0; rank < side * side; ++rank) {
    const auto cell = static_cast<int>(std::min_element(crowding.begin(), crowding.end()) - crowding.begin());
    matrix.ranks[cell] = rank;
    crowding[cell] = std::numeric_limits<float>::infinity();
    for (int j = -reach; j <= reach; ++j) {
      for (int i = -reach; i <= reach; ++i)
        crowding[(cell / side + j + side) % side * side + (cell + i + side) % side] +=
            bell[i + reach] * bell[j + reach];
    }
  }
  return matrix;
}

ThresholdMatrix matrix_of(DitherMethod method) {
  if (method == DitherMethod::Bayer2) return {2, {0, 2, 3, 1}};
  if (method == DitherMethod::Bayer3) return {3, {0, 7, 3, 6, 5, 2, 4, 1, 8}};
  if (method == DitherMethod::Bayer4) return {4, {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5}};
  static const ThresholdMatrix blue_noise = make_blue_noise();
  return blue_noise;
}

/// The shares of a pixel's error that go to its own row and the two below, from two columns before it to two
/// after.
struct Diffusion {
  float divisor;
  float shares[3][5];
};

/// From `DitherMethod::AlongRows` on. Atkinson's drops a quarter of the error, to keep contrast.
constexpr Diffusion diffusions[] = {
    {1, {{0, 0, 0, 1, 0}}},
    {4, {{0, 0, 0, 2, 0}, {0, 1, 1, 0, 0}}},
    {16, {{0, 0, 0, 7, 0}, {0, 3, 5, 1, 0}}},
    {8, {{0, 0, 0, 1, 1}, {0, 1, 1, 1, 0}, {0, 0, 1, 0, 0}}},
    {32, {{0, 0, 0, 8, 4}, {2, 4, 8, 4, 2}}},
    {48, {{0, 0, 0, 7, 5}, {3, 5, 7, 5, 3}, {1, 3, 5, 3, 1}}},
    {16, {{0, 0, 0, 4, 3}, {1, 2, 3, 2, 1}}},
    {32, {{0, 0, 0, 5, 3}, {2, 4, 5, 4, 2}, {0, 2, 3, 2, 0}}},
    {42, {{0, 0, 0, 8, 4}, {2, 4, 8, 4, 2}, {1, 2, 4, 2, 1}}},
};

class Quantiser {
 public:
  Quantiser(std::span<const float> light, const Gamma& encoding, int bits, ImageFile& image)
      : light_(light), encoding_(encoding), top_((1 << bits) - 1), image_(image) {
    if (bits > 8) {
      image.samples16.resize(light.size());
    } else {
      image.samples8.resize(light.size());
    }
    for (int level = 0; level <= top_; ++level)
      light_of_.push_back(encoding.to_linear(static_cast<float>(level) / static_cast<float>(top_)));
  }

  void round(int channel, const Gamma& encoding) {
    fill(channel,
         [&](float light, int, int) { return std::lrint(double{encoding.from_linear(light)} * top_); });
  }

  void dither(int channel, DitherMethod method) {
    if (method >= DitherMethod::AlongRows)
      return diffuse(channel,
                     diffusions[static_cast<int>(method) - static_cast<int>(DitherMethod::AlongRows)]);
    const ThresholdMatrix matrix = matrix_of(method);
    const bool inverts = method == DitherMethod::InvertedBlueNoise && image_.channels >= 3 && channel != 1;
    fill(channel, [&](float light, int x, int y) {
      return level_for(light, inverts ? matrix.at(x, y) : 1 - matrix.at(x, y));
    });
  }

 private:
  std::size_t sample_at(int x, int y, int channel) const {
    return y * image_.row_samples() + static_cast<std::size_t>(x) * image_.channels + channel;
  }

  /// One of the two levels around the light: the upper if the light is more than `threshold` of the way to
  /// it.
  int level_for(float light, float threshold) const {
    const float encoded = encoding_.from_linear(std::clamp(light, 0.0F, 1.0F));
    const int lower = std::min(static_cast<int>(encoded * static_cast<float>(top_)), top_ - 1);
    return light - light_of_[lower] > threshold * (light_of_[lower + 1] - light_of_[lower]) ? lower + 1
                                                                                            : lower;
  }

  void store(std::size_t sample, std::uint32_t level) {
    if (image_.samples16.empty()) {
      image_.samples8[sample] = (level * 255 + top_ / 2) / top_;
    } else {
      image_.samples16[sample] = (level * 65535 + top_ / 2) / top_;
    }
  }

  template <class Level>
  void fill(int channel, Level level) {
    tbb::parallel_for(0, image_.height, [&](int y) {
      for (int x = 0; x < image_.width; ++x) {
        const std::size_t sample = sample_at(x, y, channel);
        store(sample, level(light_[sample], x, y));
      }
    });
  }

  void diffuse(int channel, const Diffusion& diffusion) {
    std::vector<float> errors[3];  // Of three rows, each with two columns to spare at both ends.
    for (std::vector<float>& row : errors) row.resize(image_.width + 4);
    for (int y = 0; y < image_.height; ++y) {
      for (int x = 0; x < image_.width; ++x) {
        const std::size_t sample = sample_at(x, y, channel);
        const float wanted = light_[sample] + errors[0][x + 2];
        const int level = level_for(wanted, 0.5F);
        store(sample, level);
        const float error = (wanted - light_of_[level]) / diffusion.divisor;
        for (int row = 0; row < 3; ++row) {
          for (int column = 0; column < 5; ++column)
            errors[row][x + column] += error * diffusion.shares[row][column];
        }
      }
      std::ranges::fill(errors[0], 0.0F);
      std::rotate(errors, errors + 1, errors + 3);
    }
  }

  std::span<const float> light_;
  Gamma encoding_;
  int top_;
  ImageFile& image_;
  std::vector<float> light_of_;
};

}  // namespace

std::optional<DitherMethod> dither_method_named(std::string_view name) {
  const auto* const found = std::ranges::find_if(dither_method_names, [&](std::string_view each) {
    return each.size() == name.size() && strncasecmp(each.data(), name.data(), name.size()) == 0;
  });
  if (found == std::end(dither_method_names)) return std::nullopt;
  return DitherMethod(found - dither_method_names);
}

void quantise(std::span<const float> light, const Gamma& encoding, int bits,
              std::optional<DitherMethod> dither, ImageFile& image) {
  Quantiser quantiser(light, encoding, bits, image);
  for (int channel = 0; channel < image.channels; ++channel) {
    const bool is_alpha = image.channels % 2 == 0 && channel == image.channels - 1;
    if (dither && !is_alpha) {
      quantiser.dither(channel, *dither);
    } else {
      quantiser.round(channel, is_alpha ? Gamma::linear() : encoding);
    }
  }
}

}  // namespace sdl
