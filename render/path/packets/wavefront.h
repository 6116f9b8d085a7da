#pragma once

#include <span>
#include <vector>

#include "render/path/pixel_sum.h"

namespace sdl::path {

/// `sum_of` each run, on the CPU. Paths go side by side where the scene allows, so the runs should be those
/// of neighbouring pixels.
std::vector<PixelSum> sums_of(PathContext& context, std::span<const SampleRun> runs);

}  // namespace sdl::path
