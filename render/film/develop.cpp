#include "render/film/develop.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <span>

namespace sdl {
namespace {

using Format = ImageFile::Format;

constexpr float brightest_light = 1e30F;

/// Also turns NaN into `low`.
float clamped(float value, float low, float high) { return value > low ? std::min(value, high) : low; }

/// From the working space to a file's values, both from 0 to 1.
struct Curve {
  Gamma working;
  Gamma file;

  float decode(float value) const { return working.from_linear(file.to_linear(value)); }
};

/// A file's nearest byte for a value, by one look-up. The high bits of a float choose a stretch of values so
/// short that the result steps up at most once in it, and the entry is such that adding the low bits carries
/// exactly at that step.
class ByteTable {
 public:
  explicit ByteTable(const Curve& curve) {
    const auto step_above = [&](std::uint32_t level) {
      return bits_of(level < 255 ? curve.decode((static_cast<float>(level) + 0.5F) / 255) : 2);
    };
    first_ = std::max(step_above(0) >> low_bits, 1U) - 1;
    lowest_ = std::bit_cast<float>(first_ << low_bits);
    std::uint32_t level = 0;
    std::uint32_t step = step_above(0);
    for (std::uint32_t start = bits_of(lowest_); start <= bits_of(1); start += stretch) {
      while (step <= start) step = step_above(++level);
      entries_.push_back((level << low_bits) + stretch - std::min(step - start, stretch));
    }
  }

  std::uint8_t operator()(float value) const {
    const std::uint32_t place = place_of(value, lowest_, first_);
    return (entries_[place >> low_bits] + place % stretch) >> low_bits;
  }

  /// Three bytes for each pixel. All but the look-ups is SIMD code.
  void convert_colors(std::span<const Pixel> pixels, std::uint8_t* target) const {
    constexpr std::size_t run = 64;
    const std::uint32_t* const entries = entries_.data();
    const float lowest = lowest_;
    const std::uint32_t first = first_;
    for (std::size_t done = 0; done < pixels.size(); done += run) {
      const std::size_t count = std::min(run, pixels.size() - done);
      const float* const values = &pixels[done].color.r;
      std::uint32_t places[4 * run];
#pragma omp simd
      for (std::size_t i = 0; i < 4 * count; ++i) places[i] = place_of(values[i], lowest, first);
      for (const std::uint32_t* place = places; place < places + 4 * count; place += 4) {
#pragma GCC unroll 3
        for (int i = 0; i < 3; ++i)
          *target++ = (entries[place[i] >> low_bits] + place[i] % stretch) >> low_bits;
      }
    }
  }

 private:
  static constexpr int low_bits = 14;
  static constexpr std::uint32_t stretch = 1 << low_bits;
  static std::uint32_t bits_of(float value) { return std::bit_cast<std::uint32_t>(value); }
  static std::uint32_t place_of(float value, float lowest, std::uint32_t first) {
    const float raised = value > lowest ? value : lowest;
    return bits_of(raised < 1 ? raised : 1) - (first << low_bits);
  }

  float lowest_ = 0;
  std::uint32_t first_ = 0;
  std::vector<std::uint32_t> entries_;
};

/// Integer files hold colour divided by alpha, and nothing above white. So light that a clear thing adds,
/// such as a glow or a highlight, needs as much alpha as will carry it.
float alpha_to_carry(const Pixel& pixel) {
  return std::max(1 - pixel.transparency, std::min(1.0F, max_component(pixel.color)));
}

/// The samples of an integer file: `convert` of each colour, and alpha from 0 to 255 for bytes, or to 1.
template <class Sample, class Convert>
std::vector<Sample> straight_samples(const Film& film, const ImageFile& image, const Convert& convert) {
  const bool has_alpha = image.channels % 2 == 0;
  const bool is_grey = image.channels < 3;
  std::vector<Sample> samples;
  reserve_to_fill(samples, image.sample_count());
  samples.resize(image.sample_count());
  tbb::parallel_for(0, film.height, [&](int y) {
    Sample* __restrict target = &samples[y * image.row_samples()];
    const Pixel* pixel = &film.at(0, y);
    if constexpr (sizeof(Sample) == 1) {
      if (image.channels == 3) return convert.convert_colors({pixel, pixel + film.width}, target);
    }
    for (int x = 0; x < film.width; ++x, ++pixel) {
      const float alpha = has_alpha ? alpha_to_carry(*pixel) : 1;
      const Rgb color = has_alpha && alpha > 1e-6F ? pixel->color / alpha : pixel->color;
      if (is_grey) {
        *target++ = convert(grey(color));
      } else {
        *target++ = convert(color.r);
        *target++ = convert(color.g);
        *target++ = convert(color.b);
      }
      if (has_alpha)
        *target++ = sizeof(Sample) == 1 ? std::rint(clamped(alpha, 0, 1) * 255) : clamped(alpha, 0, 1);
    }
  });
  return samples;
}

std::vector<float> float_samples(const Film& film, const ImageFile& image, const Gamma& working) {
  std::vector<float> samples;
  samples.reserve(image.sample_count());
  for (const Pixel& pixel : film.pixels) {
    for (int i = 0; i < 3; ++i)
      samples.push_back(clamped(working.to_linear(pixel.color[i]), 0, brightest_light));
    if (image.channels == 4) samples.push_back(clamped(1 - pixel.transparency, 0, 1));
  }
  return samples;
}

float tone_mapped(float light, ToneMap tone_map) {
  if (tone_map == ToneMap::Reinhard) return light / (1 + light);
  // Narkowicz's fit of the ACES film curve, at the original's exposure.
  const float x = 0.6F * light;
  return x * (2.51F * x + 0.03F) / (x * (2.43F * x + 0.59F) + 0.14F);
}

/// Leaves all that a screen can show as it is. Brighter light keeps its hue, and pales toward white.
Rgb paled(const Rgb& light) {
  const float peak = max_component(light);
  if (!(peak > 1)) return light;
  return glm::mix(Rgb(1), light / peak, 1 / std::sqrt(peak));
}

template <class Change>
Film with_light_changed(Film film, const Gamma& working, Change change) {
  for (Pixel& pixel : film.pixels) {
    Rgb light;
    for (int i = 0; i < 3; ++i) light[i] = clamped(working.to_linear(pixel.color[i]), 0, brightest_light);
    light = change(light);
    for (int i = 0; i < 3; ++i) pixel.color[i] = working.from_linear(light[i]);
  }
  return film;
}

Film tone_mapped(Film film, const Gamma& working, const ImageFile& image, ToneMap tone_map) {
  if (tone_map == ToneMap::Neutral) return with_light_changed(std::move(film), working, paled);
  // Light beyond this, for its alpha, comes from something clear rather than from an edge.
  constexpr float brightest_cover = 8;
  const auto mapped = [&](float value) {
    return working.from_linear(tone_mapped(working.to_linear(clamped(value, 0, 1e6F)), tone_map));
  };
  for (Pixel& pixel : film.pixels) {
    const float alpha = image.channels % 2 == 0 ? clamped(1 - pixel.transparency, 1e-6F, 1) : 1;
    for (int i = 0; i < 3; ++i) {
      const float cover = alpha < 1 ? std::min(pixel.color[i], alpha * brightest_cover) : pixel.color[i];
      const float glow = alpha < 1 ? (1 - alpha) * mapped(pixel.color[i] - cover) : 0;
      pixel.color[i] = alpha * mapped(cover / alpha) + glow;
    }
  }
  return film;
}

}  // namespace

bool holds_alpha(Format file) { return file != Format::Pnm && file != Format::Jpeg && file != Format::Hdr; }

ImageFile develop(const Film& film, const std::optional<Gamma>& working, const PictureFormat& format) {
  if (format.exposure != 0) {
    PictureFormat plain = format;
    plain.exposure = 0;
    const auto exposed = [gain = std::exp2(format.exposure)](const Rgb& light) { return light * gain; };
    return develop(with_light_changed(film, working.value_or(Gamma::srgb()), exposed), working, plain);
  }

  const Format file = format.file;
  const bool has_depths = file == Format::Png || file == Format::Pnm;
  const bool alpha = format.alpha && holds_alpha(file);
  ImageFile image{.format = file,
                  .width = film.width,
                  .height = film.height,
                  .channels = (format.grey && has_depths ? 1 : 3) + (alpha ? 1 : 0)};
  if (file == Format::Hdr || file == Format::Exr) {
    image.samples_float = float_samples(film, image, working.value_or(Gamma::srgb()));
    return image;
  }

  if (format.tone_map != ToneMap::Clip) {
    PictureFormat plain = format;
    plain.tone_map = ToneMap::Clip;
    return develop(tone_mapped(film, working.value_or(Gamma::srgb()), image, format.tone_map), working,
                   plain);
  }

  image.declared_gamma = working ? format.gamma : Gamma::srgb();
  const int bits = has_depths ? format.bits : 8;
  const bool dithers = format.dither && file != Format::Jpeg;
  const bool converts = working && (dithers || *working != format.gamma);
  const Curve curve = converts ? Curve{*working, format.gamma} : Curve{};
  if (bits == 8 && !dithers) {
    image.samples8 = straight_samples<std::uint8_t>(film, image, ByteTable(curve));
  } else {
    const auto to_light = [&](float value) { return curve.working.to_linear(clamped(value, 0, 1)); };
    quantise(straight_samples<float>(film, image, to_light), curve.file, bits,
             dithers ? std::optional(format.dither_method) : std::nullopt, image);
  }
  return image;
}

}  // namespace sdl
