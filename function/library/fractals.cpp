#include <algorithm>
#include <cmath>

#include "core/limits.h"
#include "core/math/power.h"
#include "core/noise/octaves.h"
#include "function/library/families.h"

namespace sdl {
namespace {

Expression scene_noise(const Arguments& a) { return Expression::of(Op::Noise, {a.x, a.y, a.z, 0}); }

/// A generator given as an argument never defers to the scene's: 0 means 1.
Expression chosen_noise(const Arguments& a) {
  return Expression::of(Op::Noise, {a.x, a.y, a.z, max(a.p[0], 1)});
}

/// Noise at rising frequencies. The last of each fractal's nine arguments names the generator.
class Octaves {
 public:
  SDL_KERNEL Octaves(const double* arguments, const NoiseSettings& settings, double lacunarity,
                     double persistence, double count)
      : point_(arguments[0], arguments[1], arguments[2]),
        generator_(noise_generator(std::max(arguments[8], 1.0), settings)),
        lacunarity_(lacunarity),
        persistence_(persistence),
        known_count_(static_cast<int>(count > 1 ? std::min<double>(std::ceil(count), most_octaves) : 1)) {
    noise_octaves(point_, lacunarity, generator_, std::span(known_, known_count_));
  }

  SDL_KERNEL double value() const {
    return index_ < known_count_ ? known_[index_]
                                 : noise(point_ * raised<double>(lacunarity_, index_), generator_);
  }
  SDL_KERNEL double signed_value() const { return 2 * value() - 1; }
  SDL_KERNEL double weight() const { return weight_; }

  /// Moves on, and says whether the octave reached is one of the first `count`.
  SDL_KERNEL bool advance_within(double count) {
    weight_ *= persistence_;
    return ++index_ < count && index_ < limits::fractal_octaves;
  }

  /// Below 1 for the last octave of a fractional count.
  SDL_KERNEL double share_of(double count) const { return std::min(count - index_, 1.0); }

 private:
  Vec3 point_;
  int generator_;
  double lacunarity_;
  double persistence_;
  int known_count_;
  float known_[most_octaves];
  double weight_ = 1;
  int index_ = 0;
};

/// How far `value` is above `level`, scaled so that values in [0, 1] give at most 1 either way.
SDL_KERNEL double above(double value, double level) { return (value - level) / std::max(level, 1 - level); }

SDL_KERNEL double ridge(const double* arguments, const NoiseSettings& settings) {
  const double count = arguments[4], offset = arguments[6], crest = arguments[7];
  Octaves octaves(arguments, settings, arguments[3], arguments[5], count);
  double sum = std::abs(above(octaves.value(), crest));
  double weights = 1;
  while (octaves.advance_within(count)) {
    const double weight = octaves.weight() * octaves.share_of(count);
    sum += weight * std::abs(above(octaves.value(), crest));
    weights += weight;
  }
  return above(sum / weights, offset);
}

/// The multifractals (Musgrave, in Texturing and Modeling) weigh a frequency f by f to the power -H.
Expression persistence(const Expression* arguments) { return pow(arguments[4], -arguments[3]); }

SDL_KERNEL Octaves multifractal_octaves(const double* arguments, const NoiseSettings& settings) {
  return {arguments, settings, arguments[4], arguments[9], arguments[5]};
}

SDL_KERNEL double heterogeneous_multifractal(const double* arguments, const NoiseSettings& settings) {
  const double count = arguments[5], offset = arguments[6], heterogeneity = std::trunc(arguments[7]);
  Octaves octaves = multifractal_octaves(arguments, settings);
  const auto term = [&] { return (octaves.signed_value() + offset) * octaves.weight(); };
  double height = term();
  while (octaves.advance_within(count))
    height += heterogeneity > 0 ? term() * raised(height, heterogeneity) : term();
  const double remainder = count - std::trunc(count);
  return remainder != 0 ? height + remainder * term() * height : height;
}

[[gnu::flatten]] SDL_KERNEL double ridged_multifractal(const double* arguments,
                                                       const NoiseSettings& settings) {
  const double count = arguments[5], offset = arguments[6], gain = arguments[7];
  Octaves octaves = multifractal_octaves(arguments, settings);
  const auto crease = [&] {
    const double depth = offset - std::abs(octaves.signed_value());
    return depth * depth;
  };
  double signal = crease();
  double height = signal;
  while (octaves.advance_within(count)) {
    signal = crease() * std::clamp(signal * gain, 0.0, 1.0);
    height += signal * octaves.weight();
  }
  return height;
}

enum Number { hetero_mf = 29, plain_ridge = 58, ridged_mf = 59 };

constexpr LibraryFunction fractal_rows[] = {
    {hetero_mf, "f_hetero_mf", 9, nullptr, persistence, 5}, {plain_ridge, "f_ridge", 9, nullptr, nullptr, 4},
    {ridged_mf, "f_ridged_mf", 9, nullptr, persistence, 5}, {76, "f_noise3d", 3, formula<scene_noise>},
    {78, "f_noise_generator", 4, formula<chosen_noise>},
};

}  // namespace

SDL_KERNEL double LibraryFunction::evaluate(const double* arguments, const NoiseSettings& noise) const {
  if (number == hetero_mf) return heterogeneous_multifractal(arguments, noise);
  return number == plain_ridge ? ridge(arguments, noise) : ridged_multifractal(arguments, noise);
}

std::span<const LibraryFunction> fractal_functions() { return fractal_rows; }

}  // namespace sdl
