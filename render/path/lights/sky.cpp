#include "render/path/lights/sky.h"

#include <tbb/parallel_for.h>

#include <numeric>

#include "core/memory/arena.h"
#include "material/pattern.h"
#include "render/shading/atmosphere.h"

namespace sdl::path {
namespace {

int widest_image(const Pigment& pigment) {
  if (pigment.pattern == nullptr) return 0;
  if (const auto* image = pigment.pattern->pattern.kind.as<ImageMap>()) return image->bitmap.pixels.width;
  int widest = 0;
  for (const MapEntry<Pigment>& entry : pigment.pattern->map)
    widest = std::max(widest, widest_image(entry.value));
  return widest;
}

/// The sky's brightness by latitude and longitude.
struct BrightnessMap {
  std::size_t rows;
  std::size_t columns;
  std::vector<float> cells;

  /// A cell is smaller than the sun, and each pixel of an image is looked at, within reason.
  explicit BrightnessMap(const SceneView& scene) {
    int image_width = 0;
    for (const Pigment& layer : scene.atmosphere.sky)
      image_width = std::max(image_width, widest_image(layer));
    rows = std::clamp(image_width / 2, 512, 1024);
    columns = 2 * rows;
    cells.resize(rows * columns);
    const int side = image_width > 2048 ? 2 : 1;
    tbb::parallel_for(std::size_t{0}, rows, [&](std::size_t row) {
      for (std::size_t column = 0; column < columns; ++column) {
        float sum = 0;
        for (int i = 0; i < side * side; ++i) {
          const Vec2 within = (Vec2(glm::ivec2(i % side, i / side)) + 0.5) / static_cast<double>(side);
          sum += sum_of_magnitudes(sky_color(scene, direction_at(Vec2(column, row) + within, rows)).color);
        }
        cells[row * columns + column] = std::isfinite(sum) ? sum : 0;
      }
    });
  }

  double relative_area(std::size_t row) const { return std::sin((row + 0.5) * (pi / rows)); }

  double total() const {
    double sum = 0;
    for (std::size_t row = 0; row < rows; ++row) {
      sum +=
          relative_area(row) * std::accumulate(&cells[row * columns], &cells[row * columns] + columns, 0.0);
    }
    return sum;
  }

  /// A bright spot may reach into a cell whose samples missed it, so each cell gets a share of its
  /// neighbours.
  float with_neighbours(std::size_t row, std::size_t column) const {
    const std::size_t left = (column > 0 ? column : columns) - 1;
    const std::size_t right = column + 1 < columns ? column + 1 : 0;
    float most = 0;
    for (std::size_t y = std::max(row, std::size_t{1}) - 1; y <= std::min(row + 1, rows - 1); ++y) {
      for (const std::size_t x : {left, column, right}) most = std::max(most, cells[y * columns + x]);
    }
    return std::max(cells[row * columns + column], most / 8);
  }
};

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

}  // namespace

SkySampler::SkySampler(Arena& arena, const SceneView& scene) {
  const std::span<const Pigment> layers = scene.atmosphere.sky;
  if (std::all_of(layers.begin(), layers.end(),
                  [](const Pigment& layer) { return layer.pattern == nullptr; }))
    return;
  const BrightnessMap map(scene);
  const double total = map.total();
  const double mean = total / (static_cast<double>(map.cells.size()) * 2 / pi);

  std::vector<float> cells;
  std::vector<double> row_weights;
  std::vector<double> weights(map.columns);
  for (std::size_t row = 0; row < map.rows; ++row) {
    for (std::size_t x = 0; x < map.columns; ++x)
      weights[x] = std::max(0.0, map.with_neighbours(row, x) - 2 * mean);
    row_weights.push_back(append_running_sums(weights, cells) * map.relative_area(row));
  }
  std::vector<float> row_sums;
  constexpr double worth_a_ray = 0.01;
  if (!(append_running_sums(row_weights, row_sums) > worth_a_ray * total)) return;
  rows_ = arena.adopt(std::move(row_sums));
  cells_ = arena.adopt(std::move(cells));
}

}  // namespace sdl::path
