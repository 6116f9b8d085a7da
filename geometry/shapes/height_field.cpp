#include "geometry/shapes/height_field.h"

#include <glm/exponential.hpp>
#include <glm/vec4.hpp>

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

/// POV-Ray takes this mean in grid space, where slopes are huge, and keeps 16 bits of it. Pictures depend on
/// both.
SDL_KERNEL Vec3 point_normal(const HeightField& field, int x, int z) {
  // The four triangles around the point, side by side.
  const auto drop = [&](int to_x, int to_z) {
    return static_cast<float>(field.level_at(x, z) - field.level_at(std::clamp(to_x, 0, field.width - 1),
                                                                    std::clamp(to_z, 0, field.depth - 1)));
  };
  const auto by_x = [](float low, float high) { return glm::vec4(low, high, low, high); };
  const auto by_z = [](float low, float high) { return glm::vec4(low, low, high, high); };
  const auto slope_x = by_x(-drop(x - 1, z), drop(x + 1, z));
  const auto slope_z = by_z(-drop(x, z - 1), drop(x, z + 1));
  const auto exists =
      by_x(x > 0 ? 1 : 0, x + 1 < field.width ? 1 : 0) * by_z(z > 0 ? 1 : 0, z + 1 < field.depth ? 1 : 0);
  const auto scale = exists / glm::sqrt(slope_x * slope_x + slope_z * slope_z + 1.0F);
  const auto total = [](const glm::vec4& terms) { return (terms.x + terms.z) + (terms.y + terms.w); };
  const Vec3 sum(total(slope_x * scale), total(scale), total(slope_z * scale));
  const Vec3 scaled = 32767.0 * normalize(sum);
  return {std::trunc(scaled.x), std::trunc(scaled.y), std::trunc(scaled.z)};
}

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

SDL_KERNEL void HeightField::for_each_hit(const Ray& ray, HitSink& sink) const {
  const CellWalk walk(*this, ray, sink);
  for_each_leaf_on_ray(tree, ray, sink.range(),
                       [&](std::uint32_t block, std::uint32_t) { walk.cross(blocks[block]); });
}

SDL_KERNEL Surface HeightField::surface_at(const Vec3&, const Hit& hit) const {
  // The triangle's right angle is at its cell's first or last corner.
  const auto cell = static_cast<int>(hit.part / 2);
  const auto half = static_cast<int>(hit.part % 2);
  const int x = cell % width + half;
  const int z = cell / width + half;
  const int step = half == 0 ? 1 : -1;
  const Vec3 flat = corner_normal(*this, x, z, step, step) * grid_scale();
  if (!smooth) return {flat};
  // All four corners of the cell count, so that its diagonal does not show.
  const auto unit_normal = [&](int at_x, int at_z) {
    return normalize(point_normal(*this, at_x, at_z) * grid_scale());
  };
  const auto along_row = [&](int row) {
    return glm::mix(unit_normal(x, row), unit_normal(x + step, row), hit.local.x);
  };
  return {flat, glm::mix(along_row(z), along_row(z + step), hit.local.y)};
}

}  // namespace sdl
