#include "geometry/shapes/height_field.h"

#include <utility>
#include <vector>

#include "core/memory/arena.h"

namespace sdl {
namespace {

/// The normal of the right triangle that a point makes with its neighbours `step_x` and `step_z` away.
SDL_KERNEL Vec3 corner_normal(const HeightField& field, int x, int z, int step_x, int step_z) {
  const int level = field.level_at(x, z);
  return {(level - field.level_at(x + step_x, z)) * step_x, 1,
          (level - field.level_at(x, z + step_z)) * step_z};
}

/// The unit normals at the four corners of each lane's cell, row by row. Each is the mean of those of the
/// four triangles around it. POV-Ray takes that in grid space, where slopes are huge, and keeps 16 bits of
/// it. Pictures depend on both.
template <int N>
SDL_KERNEL void find_corner_normals(const HeightField& field, const Packet<int, N>& xs,
                                    const Packet<int, N>& zs, Count<N> count, Packet<Vec3, N>* normals) {
  Packet<float, N> levels[4][4];
  for (int lane = 0; lane < count; ++lane) {
    const int x = xs[lane], z = zs[lane];
    const int columns[4] = {std::max(x - 1, 0), x, x + 1, std::min(x + 2, field.width - 1)};
    const int rows[4] = {std::max(z - 1, 0), z, z + 1, std::min(z + 2, field.depth - 1)};
#pragma GCC unroll 16
    for (int n = 0; n < 16; ++n) levels[n / 4][n % 4].set(lane, field.level_at(columns[n % 4], rows[n / 4]));
  }
  for (int corner = 0; corner < 4; ++corner) {
    const int i = corner % 2, j = corner / 2;
    Packet<Vec3f, N> sums;
    compute(sums, count,
            [&, i, j, width = field.width, depth = field.depth, &own = levels[j + 1][i + 1],
             &left = levels[j + 1][i], &right = levels[j + 1][i + 2], &near = levels[j][i + 1],
             &far = levels[j + 2][i + 1]](int lane) {
              const auto unit = [](float fall_x, float fall_z, bool exists) {
                const Vec3f normal(fall_x, 1, fall_z);
                return normal *
                       ((exists ? 1.0F : 0.0F) / std::sqrt(normal.x * normal.x + normal.z * normal.z + 1.0F));
              };
              const int x = xs[lane], z = zs[lane];
              const float level = own[lane];
              const auto both_rows = [&](float fall_x, bool exists) {
                return unit(fall_x, near[lane] - level, exists & (z > -j)) +
                       unit(fall_x, level - far[lane], exists & (z < depth - 1 - j));
              };
              return both_rows(left[lane] - level, x > -i) +
                     both_rows(level - right[lane], x < width - 1 - i);
            });
    compute(normals[corner], count, [&, grid = field.grid_scale()](int lane) {
      const Vec3 scaled = 32767.0 * normalize(Vec3(sums[lane]));
      return normalize(Vec3(std::trunc(scaled.x), std::trunc(scaled.y), std::trunc(scaled.z)) * grid);
    });
  }
}

using LevelRange = HeightField::LevelRange;

/// Adds a tier of so many blocks. Each takes in `extent_at(x, z)` for the `span` places from its corner on.
template <class ExtentAt>
void add_tier(std::vector<LevelRange>& extents, glm::ivec2 blocks, glm::ivec2 places, int span,
              ExtentAt extent_at) {
  for (int z = 0; z < blocks.y; ++z) {
    for (int x = 0; x < blocks.x; ++x) {
      const glm::ivec2 first = glm::ivec2(x, z) << HeightField::tier_bits;
      const glm::ivec2 end = glm::min(first + span, places);
      LevelRange all;
      for (int row = first.y; row < end.y; ++row) {
        for (int column = first.x; column < end.x; ++column) {
          const LevelRange own = extent_at(column, row);
          all = {std::min(all.lowest, own.lowest), std::max(all.highest, own.highest)};
        }
      }
      extents.push_back(all);
    }
  }
}

}  // namespace

void HeightField::build(Arena& arena) {
  constexpr int fan = 1 << tier_bits;
  std::vector<LevelRange> all;
  glm::ivec2 blocks = (glm::ivec2(width, depth) - 2) / fan + 1;
  add_tier(all, blocks, {width, depth}, fan + 1, [&](int x, int z) {
    return LevelRange{level_at(x, z), level_at(x, z)};
  });
  for (int tier = 2; blocks != glm::ivec2(1); ++tier) {
    const glm::ivec2 below = std::exchange(blocks, (blocks - 1) / fan + 1);
    tier_starts[tier] = all.size();
    widest_block *= fan;
    add_tier(all, blocks, below, fan,
             [&](int x, int z) { return all[tier_starts[tier - 1] + z * below.x + x]; });
  }
  box = {{0, std::max(all.back().lowest / levels, water_level), 0}, {1, all.back().highest / levels, 1}};
  extents = arena.adopt(std::move(all));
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

template <int N>
SDL_KERNEL [[gnu::flatten]] void HeightField::find_surfaces(const ShapePoints<N>& at,
                                                            Packet<Surface, N>& surfaces) const {
  Packet<int, N> xs, zs;
  for (int lane = 0; lane < at.count; ++lane) {
    // The triangle's right angle is at its cell's first or last corner.
    const auto cell = static_cast<int>(at.parts[lane] / 2), half = static_cast<int>(at.parts[lane] % 2);
    const int x = cell % width, z = cell / width, step = 1 - 2 * half;
    xs.set(lane, x), zs.set(lane, z);
    surfaces.normals.set(lane, corner_normal(*this, x + half, z + half, step, step) * grid_scale());
  }
  if (!smooth) return fill(surfaces.smooth_normals, at.count, Vec3(0));
  // All four corners of the cell count, so that its diagonal does not show.
  Packet<Vec3, N> corners[4];
  find_corner_normals(*this, xs, zs, at.count, corners);
  compute(surfaces.smooth_normals, at.count, [&, &parts = at.parts, &locals = at.locals](int lane) {
    const double half = static_cast<int>(parts[lane] % 2);
    const Vec2 place = half + (1 - 2 * half) * locals[lane];
    return glm::mix(glm::mix(corners[0][lane], corners[1][lane], place.x),
                    glm::mix(corners[2][lane], corners[3][lane], place.x), place.y);
  });
}

template void HeightField::find_surfaces(const ShapePoints<1>&, Packet<Surface, 1>&) const;
template void HeightField::find_surfaces(const ShapePoints<packet_size>&, Packet<Surface>&) const;

}  // namespace sdl
