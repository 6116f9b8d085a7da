#pragma once

#include <glm/vec4.hpp>

#include "render/film/film.h"

namespace sdl::path {

struct PathContext;

/// The samples that a pixel has had: colour, then transparency.
struct PixelSum {
  glm::vec4 values{0};
  glm::vec4 squares{0};
  int count = 0;

  SDL_KERNEL void add(const Pixel& sample) {
    // One bad sample must not spread through a pixel's mean.
    const bool is_sound = std::isfinite(sum_of_magnitudes(sample.color) + sample.transparency);
    const glm::vec4 value = is_sound ? glm::vec4(sample.color, sample.transparency) : glm::vec4(0);
    values += value;
    squares += value * value;
    ++count;
  }

  Pixel mean() const {
    const glm::vec4 mean = values / static_cast<float>(count);
    return {Rgb(mean), mean.w};
  }
};

/// Some of one pixel's samples.
struct SampleRun {
  int x;
  int y;
  int first;
  int count;
};

SDL_KERNEL PixelSum sum_of(PathContext& context, const SampleRun& run);

}  // namespace sdl::path
