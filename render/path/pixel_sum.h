#pragma once

#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "render/film/film.h"

namespace sdl::path {

struct PathContext;

/// The samples that a pixel has had: colour, then transparency.
struct PixelSum {
  glm::vec4 values{0};
  glm::vec4 squares{0};
  int count = 0;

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
/// The same for runs of neighbouring pixels, on the CPU.
std::vector<PixelSum> sums_of(PathContext& context, std::span<const SampleRun> runs);

}  // namespace sdl::path
