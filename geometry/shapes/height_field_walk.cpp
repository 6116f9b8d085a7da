#include <bit>

#include "geometry/shapes/height_field.h"

namespace sdl {
namespace {

/// Takes rays over a field, in grid space. A ray that passes within the levels of a block goes down a tier,
/// and one that leaves the block above goes up again.
template <int N>
class FieldWalk {
 public:
  /// Calls `keep(lane, t, part, local)` for each ray that meets the surface.
  template <class Keep>
  SDL_KERNEL FieldWalk(const HeightField& field, const RaySpans<N>& rays, Keep keep)
      : field_(field),
        last_cell_(field.width - 2, field.depth - 2),
        water_(field.water_level * HeightField::levels) {
    int count = rays.count;
    for (Lanes<N> ended = start(rays);; ended = step(count)) {
      for (int i = ended.size() - 1; i >= 0; --i) {
        const int place = ended[i];
        if (found_[place] < infinity) keep(lanes_[place], found_[place], part(place), locals_[place]);
        if (--count == place) continue;
        move_lane(count, place, lanes_, origins_, directions_, slopes_, margins_, starts_, stops_, ends_,
                  cells_, sides_, per_sides_);
      }
      if (count == 0) return;
    }
  }

 private:
  static constexpr double fan = 1 << HeightField::tier_bits;

  /// With a NaN, it gives `low`.
  SDL_KERNEL static double within(double value, double low, double high) {
    const double raised = value > low ? value : low;
    return raised < high ? raised : high;
  }

  /// Gives the rays that miss the field's box.
  SDL_KERNEL Lanes<N> start(const RaySpans<N>& rays) {
    const Vec3 scale = field_.grid_scale();
    compute(lanes_, rays.count, [](int lane) { return lane; });
    return Lanes<N>::where(rays.count, [&, scale, box = Box3{field_.box.min * scale, field_.box.max * scale},
                                        last = last_cell_, widest = 1.0 * field_.widest_block](int i) {
      const Ray ray{rays.origins[i] * scale, rays.directions[i] * scale};
      const auto slope = [](double direction) { return within(1 / direction, -1e100, 1e100); };
      const Vec3 slopes{slope(ray.direction.x), slope(ray.direction.y), slope(ray.direction.z)};
      const double margin = 1e-12 * (std::abs(ray.origin.x) + std::abs(ray.origin.z) + scale.x + scale.z);
      const Vec3 pad{margin, level_margin(ray.origin), margin};
      const double first = rays.starts[i];
      const Interval inside =
          Box3{box.min - pad, box.max + pad}.clip(ray.origin, slopes, {first, rays.ends[i]});
      const Vec3 entry = ray.at(inside.from);
      // Most rays that start within the box start on the surface.
      const double side = inside.from > first ? widest : 1;
      origins_.set(i, ray.origin), directions_.set(i, ray.direction), slopes_.set(i, slopes);
      margins_.set(i, margin), starts_.set(i, first), stops_.set(i, inside.from), ends_.set(i, inside.to);
      cells_.set(i, {within(std::floor(entry.x), 0, last.x), within(std::floor(entry.z), 0, last.y)});
      sides_.set(i, side), per_sides_.set(i, 1 / side);
      found_.set(i, infinity);
      return !(inside.from <= inside.to);
    });
  }

  /// Like the margins across the grid, this is far above round-off, so that no ray slips between two cells.
  SDL_KERNEL static double level_margin(const Vec3& origin) { return 0.5 + 1e-12 * std::abs(origin.y); }

  /// Gives the rays that have ended.
  SDL_KERNEL Lanes<N> step(LaneCount<N> count) {
    fill(found_, count, infinity);
    const auto in_cells = Lanes<N>::where(count, [&](int i) { return sides_[i] == 1; });
    if (!in_cells.empty()) cross_cells(count, in_cells);
    Packet<std::uint32_t, N> extents;
    in_cells.size() < count ? find_extents(count, extents) : fill(extents, count, 0);
    return move_on(count, extents);
  }

  /// The lowest level is in the low half of each.
  SDL_KERNEL void find_extents(LaneCount<N> count, Packet<std::uint32_t, N>& extents) const {
    Packet<double, N> places;
    compute(places, count, [&, last = last_cell_.x](int i) {
      const double per_side = per_sides_[i];
      const double place = std::floor(cells_.y[i] * per_side) * (std::floor(last * per_side) + 1) +
                           std::floor(cells_.x[i] * per_side);
      return per_side < 1 ? place : 0;
    });
    for (int i = 0; i < count; ++i) {
      const auto tier = ((std::bit_cast<std::uint64_t>(sides_[i]) >> 52) - 1023) / HeightField::tier_bits;
      const auto extent = field_.extents[field_.tier_starts[tier] + static_cast<std::int64_t>(places[i])];
      extents.set(i, extent.lowest | std::uint32_t{extent.highest} << 16);
    }
  }

  SDL_KERNEL void cross_cells(LaneCount<N> count, const Lanes<N>& in_cells) {
    Packet<std::uint32_t, N> near_rows, far_rows;
    fill(near_rows, count, 0);
    fill(far_rows, count, 0);
    for (const int i : in_cells) {
      const std::uint16_t* const first = &field_.heights[first_corner(i)];
      near_rows.set(i, first[0] | std::uint32_t{first[1]} << 16);
      far_rows.set(i, first[field_.width] | std::uint32_t{first[field_.width + 1]} << 16);
    }
    for_each_lane(count, [&, water = water_](int i) {
      const double first = low_half(near_rows[i]), right = high_half(near_rows[i]);
      const double behind = low_half(far_rows[i]), last = high_half(far_rows[i]);
      const Vec3 origin = origins_[i], direction = directions_[i];
      const Vec2 from = Vec2(origin.x, origin.z) - cells_[i], along{direction.x, direction.z};
      const double margin = 2 * margins_[i], start = starts_[i], side = sides_[i];
      // A triangle is seen from the corner with its right angle.
      const auto cross = [&](const Vec2& offset, const Vec2& speed, double level, const Vec2& rise) {
        const double t = (level + dot(offset, rise) - origin.y) / (direction.y - dot(speed, rise));
        const Vec2 local = offset + t * speed;
        const bool is_met = (local.x >= -margin) & (local.y >= -margin) & (local.x + local.y <= 1 + margin) &
                            (t > start) & (side == 1) & (level + dot(local, rise) + 1e-6 >= water);
        return Vec3(local, is_met ? t : infinity);
      };
      const Vec3 one = cross(from, along, first, {right - first, behind - first});
      const Vec3 other = cross(1.0 - from, -along, last, {behind - last, right - last});
      const Vec3 nearer = pick(other.z < one.z, other, one);
      found_.set(i, nearer.z);
      locals_.set(i, Vec2(nearer));
      parts_.set(i, 2 * (cells_.y[i] * (last_cell_.x + 2) + cells_.x[i]) + (other.z < one.z ? 1 : 0));
    });
  }

  SDL_KERNEL Lanes<N> move_on(LaneCount<N> count, const Packet<std::uint32_t, N>& extents) {
    Packet<Vec2, N> corners, exits;
    for_each_lane(count, [&, water = water_](int i) {
      const Vec3 origin = origins_[i], slope = slopes_[i];
      const double side = sides_[i], per_side = per_sides_[i], stop = stops_[i];
      const Vec2 corner{std::floor(cells_.x[i] * per_side) * side, std::floor(cells_.y[i] * per_side) * side};
      const double reach = 0.5 * side + margins_[i];
      const double exit_x = (corner.x + 0.5 * side + std::copysign(reach, slope.x) - origin.x) * slope.x;
      const double exit_z = (corner.y + 0.5 * side + std::copysign(reach, slope.z) - origin.z) * slope.z;
      const double exit = exit_x < exit_z ? exit_x : exit_z;

      const double lowest = low_half(extents[i]), pad = level_margin(origin);
      const double at_bottom = ((lowest > water ? lowest : water) - pad - origin.y) * slope.y;
      const double at_top = (high_half(extents[i]) + pad - origin.y) * slope.y;
      const double into_levels = slope.y > 0 ? at_bottom : at_top,
                   out_of_levels = slope.y > 0 ? at_top : at_bottom;
      const double entry = into_levels > stop ? into_levels : stop;
      stops_.set(i, ((side > 1) & (entry <= out_of_levels) & (entry < exit)) ? entry : exit);
      corners.set(i, corner);
      exits.set(i, {exit_x, exit_z});
    });
    // A ray that has stopped short of both exits goes down a tier.
    for_each_lane(count, [&, last = last_cell_, widest = 1.0 * field_.widest_block](int i) {
      const Vec3 place = origins_[i] + stops_[i] * directions_[i], slope = slopes_[i];
      const Vec2 cell = cells_[i], corner = corners[i], exit = exits[i];
      const double t = stops_[i], side = sides_[i];
      // No ray ever goes back a cell, so that each comes to an end.
      const auto next = [t, side](double reached, double now, double low, double most, double heading,
                                  double leaving) {
        const double high = low + side - 1 < most ? low + side - 1 : most;
        const double kept = within(std::floor(reached), heading > 0 ? now : low, heading > 0 ? high : now);
        const double beyond = low + 0.5 * (side - 1) + std::copysign(0.5 * (side + 1), heading);
        return t < leaving ? kept : beyond;
      };
      cells_.set(i, {next(place.x, cell.x, corner.x, last.x, slope.x, exit.x),
                     next(place.z, cell.y, corner.y, last.y, slope.z, exit.y)});
      const Vec2 border =
          corner + 0.5 * side + Vec2(std::copysign(0.5 * side, slope.x), std::copysign(0.5 * side, slope.z));
      const double in_tier_above =
          (exit.x < exit.y ? double{border.x} : double{border.y}) * per_sides_[i] * (1 / fan);
      const double wider = side * fan < widest ? side * fan : widest;
      const double onward = std::floor(in_tier_above) == in_tier_above ? wider : side;
      sides_.set(i, ((t < exit.x) & (t < exit.y)) ? side * (1 / fan) : onward);
    });
    return Lanes<N>::where(count, [&, last = last_cell_](int i) {
      const Vec2 cell = cells_[i];
      per_sides_.set(i, 1 / sides_[i]);
      return (found_[i] < infinity) | !(stops_[i] <= ends_[i]) | (cell.x < 0) | (cell.x > last.x) |
             (cell.y < 0) | (cell.y > last.y);
    });
  }

  SDL_KERNEL static double low_half(std::uint32_t pair) { return static_cast<int>(pair & 0xffff); }
  SDL_KERNEL static double high_half(std::uint32_t pair) { return static_cast<int>(pair >> 16); }
  SDL_KERNEL std::int64_t first_corner(int i) const {
    return static_cast<std::int64_t>(cells_.y[i] * field_.width + cells_.x[i]);
  }
  SDL_KERNEL std::uint32_t part(int i) const { return static_cast<std::uint32_t>(parts_[i]); }

  const HeightField& field_;
  const Vec2 last_cell_;
  const double water_;
  // The rays that are under way, which change places as others end. Whole numbers are kept as wide as the
  // rest.
  Packet<int, N> lanes_;
  Packet<Vec3, N> origins_, directions_, slopes_;
  Packet<double, N> margins_, starts_, stops_, ends_;
  Packet<Vec2, N> cells_;
  Packet<double, N> sides_, per_sides_;  ///< Of the block at hand.
  // What the last step found.
  Packet<double, N> found_, parts_;
  Packet<Vec2, N> locals_;
};

}  // namespace

SDL_KERNEL [[gnu::flatten]] void HeightField::for_each_hit(const Ray& ray, HitSink& sink) const {
  RaySpans<1> rest = span_of(ray, sink.range());
  for (bool goes_on = true; goes_on;) {
    goes_on = false;
    FieldWalk<1>(*this, rest, [&](int, double t, std::uint32_t part, const Vec2& local) {
      goes_on = !sink.offer(t, part, local) && t < rest.ends[0];
      rest.starts.set(0, t);
    });
  }
}

[[gnu::flatten]] void HeightField::find_first_crossings(const RaySpans<>& rays,
                                                        FirstCrossings& crossings) const {
  fill(crossings.t, rays.count, infinity);
  FieldWalk<packet_size>(*this, rays, [&](int lane, double t, std::uint32_t part, const Vec2& local) {
    crossings.t.set(lane, t);
    crossings.parts.set(lane, part);
    crossings.locals.set(lane, local);
  });
}

}  // namespace sdl
