#include "render/classic/stochastic_sampling.h"

#include <glm/vec4.hpp>
#include <vector>

#include "core/math/sampling.h"
#include "render/classic/eye.h"

namespace sdl::classic {
namespace {

/// One pixel's samples. Their spread is judged as the eye would see it, by `Antialias_Gamma`.
struct Tally {
  Vec2 corner;
  Vec2 shift;
  int count = 0;
  glm::dvec4 sum{0};
  glm::dvec4 perceived{0};
  glm::dvec4 perceived_squares{0};
};

class StochasticSampler {
 public:
  StochasticSampler(SampleSource& source, const Antialiasing& settings, const GlobalSettings& scene,
                    const PixelRect& tile)
      : source_(source),
        settings_(settings),
        exponent_(scene.gamma.value_or(Gamma::linear()).exponent / settings.gamma),
        deviations_(deviations_at((1 + settings.confidence) / 2)),
        stride_(tile.width() + 2) {
    // The pixels around the tile are only looked at, once.
    for (int y = tile.top - 1; y <= tile.bottom; ++y) {
      for (int x = tile.left - 1; x <= tile.right; ++x) {
        if (x >= tile.left && x < tile.right && y >= tile.top && y < tile.bottom)
          own_.push_back(tallies_.size());
        Random random(derived_key(derived_key(scramble(settings.seed), x), y));
        tallies_.push_back({Vec2(x, y), random.uniform_pair()});
      }
    }
  }

  void fill(Film& film) {
    for (Tally& tally : tallies_) ask(tally, 1);
    take_asked();
    const int most = 1 << 2 * settings_.depth;
    std::vector<std::size_t> unsure;
    do {
      unsure.clear();
      for (const std::size_t pixel : own_) {
        if (tallies_[pixel].count < most && likely_error(pixel) >= settings_.threshold)
          unsure.push_back(pixel);
      }
      for (const std::size_t pixel : unsure) {
        const int count = tallies_[pixel].count;
        ask(tallies_[pixel], std::min(std::clamp(count / 2, 3, packet_size), most - count));
      }
      take_asked();
    } while (!unsure.empty() && !source_.is_interrupted());

    for (const std::size_t pixel : own_) {
      const Tally& tally = tallies_[pixel];
      const glm::vec4 mean(tally.sum / static_cast<double>(tally.count));
      film.at(static_cast<int>(tally.corner.x), static_cast<int>(tally.corner.y)) = {Rgb(mean), mean.w};
    }
  }

 private:
  /// Summed over the channels, like the differences that the other methods hold to the threshold.
  double likely_error(std::size_t pixel) const {
    glm::dvec4 mean(0);
    glm::dvec4 mean_square(0);
    for (const std::size_t near : {pixel, pixel - 1, pixel + 1, pixel - stride_, pixel + stride_}) {
      const Tally& tally = tallies_[near];
      mean += tally.perceived / (5.0 * tally.count);
      mean_square += tally.perceived_squares / (5.0 * tally.count);
    }
    const glm::dvec4 spread = glm::sqrt(glm::max(mean_square - mean * mean, 0.0));
    return deviations_ * (spread.x + spread.y + spread.z + spread.w) / std::sqrt(tallies_[pixel].count);
  }

  void ask(Tally& tally, int samples) {
    for (int i = 0; i < samples; ++i) {
      positions_.push_back(tally.corner + spread_point(tally.count++, tally.shift));
      askers_.push_back(&tally);
    }
    if (positions_.size() >= SampleSource::most_asked) take_asked();
  }

  void take_asked() {
    std::vector<Pixel> seen(positions_.size());
    source_.see(positions_, seen.data());
    for (std::size_t i = 0; i < seen.size(); ++i) {
      const Pixel sample = seen[i];
      const glm::dvec4 perceived(glm::pow(glm::max(sample.color, 0.0F), Rgb(exponent_)), sample.transparency);
      Tally& tally = *askers_[i];
      tally.sum += glm::dvec4(sample.color, sample.transparency);
      tally.perceived += perceived;
      tally.perceived_squares += perceived * perceived;
    }
    positions_.clear();
    askers_.clear();
  }

  SampleSource& source_;
  const Antialiasing& settings_;
  float exponent_;
  double deviations_;
  std::size_t stride_;
  std::vector<Tally> tallies_;
  std::vector<std::size_t> own_;  ///< The tile's pixels among them.
  std::vector<Vec2> positions_;
  std::vector<Tally*> askers_;
};

}  // namespace

void sample_stochastically(SampleSource& source, const Antialiasing& settings, const GlobalSettings& scene,
                           const PixelRect& tile, Film& film) {
  StochasticSampler(source, settings, scene, tile).fill(film);
}

}  // namespace sdl::classic
