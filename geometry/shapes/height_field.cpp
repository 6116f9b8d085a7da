#include "geometry/shapes/height_field.h"

#include "core/memory/arena.h"
#include "geometry/bvh/traverse.h"
#include "geometry/casting/sheared_ray.h"

namespace sdl {
namespace {

using Block = HeightField::Block;

/// A ray's way through the cells of a field, in grid space.
class CellWalk {
 public:
  SDL_KERNEL CellWalk(const HeightField& field, const Ray& ray, HitSink& sink)
      : field_(field),
        sink_(sink),
        ray_{ray.origin * field.grid_scale(), ray.direction * field.grid_scale()},
        inverse_(1.0 / ray_.direction),
        sheared_(ray_),
        margin_(1e-12 * (abs(ray_.origin) + field.grid_scale())) {}

  SDL_KERNEL void cross(const Block& block) const {
    const int last_x = std::min(block.x + HeightField::block_side, field_.width - 1) - 1;
    const int last_z = std::min(block.z + HeightField::block_side, field_.depth - 1) - 1;
    Interval in_block = clip(sink_.range(), 0, block.x, last_x + 1);
    in_block = clip(clip(in_block, 1, block.lowest, block.highest), 2, block.z, last_z + 1);
    if (in_block.empty()) return;
    const Interval rows = swept(in_block, 2);
    for (int z = std::max(block.z, static_cast<int>(rows.from)); z <= last_z && z <= rows.to; ++z) {
      const Interval in_row = clip(in_block, 2, z, z + 1);
      const Interval columns = swept(in_row, 0);
      const Interval levels = swept(in_row, 1);
      for (int x = std::max(block.x, static_cast<int>(columns.from)); x <= last_x && x <= columns.to; ++x) {
        cross_cell(x, z, levels);
      }
    }
  }

 private:
  SDL_KERNEL Interval clip(const Interval& range, int axis, double low, double high) const {
    const double slope = component(inverse_, axis);
    const double at_low = (low - component(margin_, axis) - component(ray_.origin, axis)) * slope;
    const double at_high = (high + component(margin_, axis) - component(ray_.origin, axis)) * slope;
    return {std::max(range.from, std::min(at_low, at_high)), std::min(range.to, std::max(at_low, at_high))};
  }

  /// The values that one coordinate takes along a stretch of the ray.
  SDL_KERNEL Interval swept(const Interval& stretch, int axis) const {
    const double from = component(ray_.at(stretch.from), axis);
    const double to = component(ray_.at(stretch.to), axis);
    return {std::min(from, to) - component(margin_, axis), std::max(from, to) + component(margin_, axis)};
  }

  SDL_KERNEL void cross_cell(int x, int z, const Interval& levels) const {
    const Vec3 first = field_.grid_point(x, z);
    const Vec3 right = field_.grid_point(x + 1, z);
    const Vec3 behind = field_.grid_point(x, z + 1);
    const Vec3 last = field_.grid_point(x + 1, z + 1);
    if (levels.from > std::max({first.y, right.y, behind.y, last.y})) return;
    if (levels.to < std::min({first.y, right.y, behind.y, last.y})) return;
    const Vec3 b = sheared_.place(right);
    const Vec3 c = sheared_.place(behind);
    const auto part = 2 * static_cast<std::uint32_t>(z * field_.width + x);
    offer(ShearedRay::crossing(sheared_.place(first), b, c), part);
    offer(ShearedRay::crossing(sheared_.place(last), c, b), part + 1);
  }

  SDL_KERNEL void offer(const TriangleCrossing& crossing, std::uint32_t part) const {
    const bool is_dry = ray_.at(crossing.t).y + margin_.y >= field_.water_level * HeightField::levels;
    if (is_dry) sink_.offer(crossing.t, part, crossing.weights);
  }

  const HeightField& field_;
  HitSink& sink_;
  Ray ray_;
  Vec3 inverse_;
  ShearedRay sheared_;
  Vec3 margin_;  ///< Far above round-off, so that a ray along a cell's border tries both cells.
};

/// The normal of the right triangle that a point makes with its neighbours `step_x` and `step_z` away.
SDL_KERNEL Vec3 corner_normal(const HeightField& field, int x, int z, int step_x, int step_z) {
  const int level = field.level_at(x, z);
  return {(level - field.level_at(x + step_x, z)) * step_x, 1,
          (level - field.level_at(x, z + step_z)) * step_z};
}

/// The unit normals at the four corners of a cell, row by row. Each is the mean of those of the four
/// triangles around it. POV-Ray takes that in grid space, where slopes are huge, and keeps 16 bits of it.
/// Pictures depend on both.
class CornerNormals {
 public:
  SDL_KERNEL CornerNormals(const HeightField& field, int x, int z) {
    float levels[4][4];
#pragma GCC unroll 16
    for (int n = 0; n < 16; ++n) {
      levels[n / 4][n % 4] = field.level_at(std::clamp(x + n % 4 - 1, 0, field.width - 1),
                                            std::clamp(z + n / 4 - 1, 0, field.depth - 1));
    }
    // By triangle, and then by corner.
    float slopes_x[16], slopes_z[16], scales[16];
#pragma GCC unroll 16
    for (int n = 0; n < 16; ++n) {
      const int i = 1 + n % 2, j = 1 + n / 2 % 2, step_x = n / 4 % 2 * 2 - 1, step_z = n / 8 * 2 - 1;
      slopes_x[n] = static_cast<float>(step_x) * (levels[j][i] - levels[j][i + step_x]);
      slopes_z[n] = static_cast<float>(step_z) * (levels[j][i] - levels[j + step_z][i]);
      const int to_x = x + i - 1 + step_x, to_z = z + j - 1 + step_z;
      scales[n] = to_x >= 0 && to_x < field.width && to_z >= 0 && to_z < field.depth ? 1 : 0;
    }
#pragma omp simd
    for (int n = 0; n < 16; ++n) {
      scales[n] /= std::sqrt(slopes_x[n] * slopes_x[n] + slopes_z[n] * slopes_z[n] + 1.0F);
      slopes_x[n] *= scales[n];
      slopes_z[n] *= scales[n];
    }
    const auto find_at = [&, grid = field.grid_scale()](int corner) {
      const auto total = [corner](const float* terms) {
        return (terms[corner] + terms[corner + 8]) + (terms[corner + 4] + terms[corner + 12]);
      };
      const Vec3 scaled = 32767.0 * normalize(Vec3(total(slopes_x), total(scales), total(slopes_z)));
      const Vec3 normal =
          normalize(Vec3(std::trunc(scaled.x), std::trunc(scaled.y), std::trunc(scaled.z)) * grid);
      x_[corner] = normal.x, y_[corner] = normal.y, z_[corner] = normal.z;
    };
#pragma omp simd
    for (int corner = 0; corner < 4; ++corner) find_at(corner);
  }

  SDL_KERNEL Vec3 operator[](int corner) const { return {x_[corner], y_[corner], z_[corner]}; }

 private:
  double x_[4], y_[4], z_[4];
};

Block measure_block(const HeightField& field, int first_x, int first_z) {
  Block block{first_x, first_z, std::numeric_limits<std::uint16_t>::max(), 0};
  for (int z = first_z; z <= std::min(first_z + HeightField::block_side, field.depth - 1); ++z) {
    for (int x = first_x; x <= std::min(first_x + HeightField::block_side, field.width - 1); ++x) {
      block.lowest = std::min(block.lowest, field.level_at(x, z));
      block.highest = std::max(block.highest, field.level_at(x, z));
    }
  }
  return block;
}

}  // namespace

void HeightField::build(Arena& arena) {
  std::vector<Block> dry;
  for (int z = 0; z < depth - 1; z += block_side) {
    for (int x = 0; x < width - 1; x += block_side) {
      const Block block = measure_block(*this, x, z);
      if (block.highest >= water_level * levels) dry.push_back(block);
    }
  }
  const BuiltBvh built = build_bvh(arena, dry.size(), [&](std::size_t i) {
    const Block& block = dry[i];
    const Vec3 low(block.x, std::max<double>(block.lowest, water_level * levels), block.z);
    const Vec3 high(block.x + block_side, block.highest, block.z + block_side);
    return Box3{low / grid_scale(), glm::min(high / grid_scale(), 1.0)};
  });
  tree = built.tree;
  blocks = arena.adopt(in_tree_order(dry, built.order));
}

SDL_KERNEL bool HeightField::contains(const Vec3& point) const {
  if (!(point.x >= 0 && point.x <= 1 && point.z >= 0 && point.z <= 1)) return false;
  const Vec3 on_grid = point * grid_scale();
  int x = std::min(static_cast<int>(on_grid.x), width - 2);
  int z = std::min(static_cast<int>(on_grid.z), depth - 2);
  const int step = (on_grid.x - x) + (on_grid.z - z) > 1 ? -1 : 1;
  if (step < 0) {
    ++x;
    ++z;
  }
  return dot(on_grid - grid_point(x, z), corner_normal(*this, x, z, step, step)) < 0;
}

SDL_KERNEL [[gnu::flatten]] void HeightField::for_each_hit(const Ray& ray, HitSink& sink) const {
  const CellWalk walk(*this, ray, sink);
  for_each_leaf_on_ray(tree, ray, sink.range(),
                       [&](std::uint32_t block, std::uint32_t) { walk.cross(blocks[block]); });
}

SDL_KERNEL [[gnu::flatten]] Surface HeightField::surface_at(const Vec3&, const Hit& hit) const {
  // The triangle's right angle is at its cell's first or last corner.
  const auto cell = static_cast<int>(hit.part / 2);
  const auto half = static_cast<int>(hit.part % 2);
  const int x = cell % width + half;
  const int z = cell / width + half;
  const int step = half == 0 ? 1 : -1;
  const Vec3 flat = corner_normal(*this, x, z, step, step) * grid_scale();
  if (!smooth) return {flat};
  // All four corners of the cell count, so that its diagonal does not show.
  const CornerNormals normals(*this, x - half, z - half);
  const auto along_row = [&](int first) {
    return glm::mix(normals[first], normals[first + step], hit.local.x);
  };
  return {flat, glm::mix(along_row(3 * half), along_row(2 - half), hit.local.y)};
}

}  // namespace sdl
