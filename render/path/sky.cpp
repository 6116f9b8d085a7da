#include "render/path/sky.h"

#include <tbb/parallel_for.h>

#include "core/arena.h"
#include "material/pattern.h"
#include "render/atmosphere.h"

namespace sdl::path {
namespace {

/// A cell is smaller than the sun.
constexpr std::size_t columns = 1024;
constexpr std::size_t rows = columns / 2;

/// `place` is in cells.
Vec3 direction_at(const Vec2& place) {
  const Vec2 angles = place * (pi / rows);
  return {std::sin(angles.y) * std::cos(angles.x), std::cos(angles.y),
          std::sin(angles.y) * std::sin(angles.x)};
}

float relative_area(std::size_t row) { return static_cast<float>(std::sin((row + 0.5) * (pi / rows))); }

int widest_image(const Pigment& pigment) {
  if (pigment.pattern == nullptr) return 0;
  if (const auto* image = pigment.pattern->pattern.kind.as<ImageMap>()) return image->bitmap.pixels.width;
  int widest = 0;
  for (const MapEntry<Pigment>& entry : pigment.pattern->map)
    widest = std::max(widest, widest_image(entry.value));
  return widest;
}

std::vector<float> brightness_map(const SceneView& scene) {
  int image_width = 0;
  for (const Pigment& layer : scene.atmosphere.sky) image_width = std::max(image_width, widest_image(layer));
  const int side = std::min(4, 1 + image_width / static_cast<int>(columns));
  std::vector<float> map(rows * columns);
  tbb::parallel_for(std::size_t{0}, rows, [&](std::size_t row) {
    for (std::size_t column = 0; column < columns; ++column) {
      float sum = 0;
      for (int i = 0; i < side; ++i) {
        for (int j = 0; j < side; ++j) {
          const Vec2 place = Vec2(column, row) + (Vec2(i, j) + 0.5) / static_cast<double>(side);
          sum += sum_of_magnitudes(sky_color(scene, direction_at(place)).color);
        }
      }
      map[row * columns + column] = std::isfinite(sum) ? sum : 0;
    }
  });
  return map;
}

/// A bright spot may reach into a cell whose samples missed it, so each cell gets a share of its neighbours.
float with_neighbours(std::span<const float> map, std::size_t row, std::size_t column) {
  float most = 0;
  for (std::size_t y = std::max(row, std::size_t{1}) - 1; y <= std::min(row + 1, rows - 1); ++y) {
    for (const std::size_t x : {column + columns - 1, column + 1, column})
      most = std::max(most, map[y * columns + x % columns]);
  }
  return std::max(map[row * columns + column], most / 8);
}

/// Appends running sums from 0 to 1, and returns the weights' total.
double append_running_sums(std::span<const double> weights, std::vector<float>& sums) {
  double total = 0;
  for (const double weight : weights) total += weight;
  double sum = 0;
  sums.push_back(0);
  for (const double weight : weights)
    sums.push_back(total > 0 ? static_cast<float>((sum += weight) / total) : 0);
  return total;
}

/// Where the running sums reach `number`, in steps.
double invert(std::span<const float> sums, double number) {
  const auto above = std::upper_bound(sums.begin(), sums.end(), number);
  return static_cast<double>(above - sums.begin()) - (*above - number) / (*above - above[-1]);
}

}  // namespace

SkySampler::SkySampler(Arena& arena, const SceneView& scene) {
  const std::span<const Pigment> layers = scene.atmosphere.sky;
  if (std::all_of(layers.begin(), layers.end(),
                  [](const Pigment& layer) { return layer.pattern == nullptr; }))
    return;
  const std::vector<float> map = brightness_map(scene);
  double total = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const double area = relative_area(row);
    for (const float brightness : std::span(map).subspan(row * columns, columns)) total += brightness * area;
  }
  const double mean = total / (rows * columns * 2 / pi);

  std::vector<float> cells;
  std::vector<double> row_weights;
  std::vector<double> weights(columns);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t x = 0; x < columns; ++x)
      weights[x] = std::max(0.0, with_neighbours(map, row, x) - 2 * mean);
    row_weights.push_back(append_running_sums(weights, cells) * relative_area(row));
  }
  std::vector<float> row_sums;
  constexpr double worth_a_ray = 0.01;
  if (!(append_running_sums(row_weights, row_sums) > worth_a_ray * total)) return;
  rows_ = arena.adopt(std::move(row_sums));
  cells_ = arena.adopt(std::move(cells));
}

Vec3 SkySampler::sample(const Vec2& numbers) const {
  const double y = invert(rows_, numbers.y);
  const std::size_t row = std::min(static_cast<std::size_t>(y), rows - 1);
  return direction_at({invert(cells_.subspan(row * (columns + 1), columns + 1), numbers.x), y});
}

double SkySampler::density(const Vec3& direction) const {
  if (empty()) return 0;
  const double sine = std::sqrt(square(direction.x) + square(direction.z));
  if (!(sine > 0)) return 0;
  const auto row = std::min(static_cast<std::size_t>(std::atan2(sine, direction.y) * (rows / pi)), rows - 1);
  const auto column = std::min(static_cast<std::size_t>(turn_around_y(direction) * columns), columns - 1);
  const float* const cell = &cells_[row * (columns + 1) + column];
  return (rows_[row + 1] - rows_[row]) * (cell[1] - cell[0]) * square(rows / pi) / sine;
}

}  // namespace sdl::path
