#include "core/math/circle.h"
#include "core/math/search.h"
#include "render/path/lights/sky.h"

namespace sdl::path {
namespace {

/// Where the running sums reach `number`, in steps.
SDL_KERNEL double invert(std::span<const float> sums, double number) {
  const std::size_t above = count_leading(sums, [&](float sum) { return sum <= number; });
  return static_cast<double>(above) - (sums[above] - number) / (sums[above] - sums[above - 1]);
}

}  // namespace

SDL_KERNEL Vec3 SkySampler::sample(const Vec2& numbers) const {
  const std::size_t rows = rows_.size() - 1;
  const std::size_t columns = 2 * rows;
  const double y = invert(rows_, numbers.y);
  const std::size_t row = std::min(static_cast<std::size_t>(y), rows - 1);
  return direction_at({invert(cells_.subspan(row * (columns + 1), columns + 1), numbers.x), y}, rows);
}

SDL_KERNEL double SkySampler::density(const Vec3& direction) const {
  if (empty()) return 0;
  const double sine = std::sqrt(square(direction.x) + square(direction.z));
  if (!(sine > 0)) return 0;
  const std::size_t rows = rows_.size() - 1;
  const std::size_t columns = 2 * rows;
  const auto row = std::min(static_cast<std::size_t>(std::atan2(sine, direction.y) * (rows / pi)), rows - 1);
  const auto column = std::min(static_cast<std::size_t>(turn_around_y(direction) * columns), columns - 1);
  const float* const cell = &cells_[row * (columns + 1) + column];
  return (rows_[row + 1] - rows_[row]) * (cell[1] - cell[0]) * square(rows / pi) / sine;
}

}  // namespace sdl::path
