#include "material/warp.h"

#include "core/math/circle.h"
#include "core/math/power.h"
#include "core/memory/arena.h"
#include "material/patterns/cellular.h"

namespace sdl {
namespace {

/// The place of a direction on a cube that is unfolded into a cross.
SDL_KERNEL Vec3 unfold_cube(const Vec3& point) {
  const int axis = largest_axis(abs(point));
  const double reach = std::abs(component(point, axis));
  const bool high = component(point, axis) > 0;
  const Vec3 p = 0.5 * (point / reach + 1.0);
  if (axis == 0) return {(high ? 3 - p.z : p.z) / 4, (1 + p.y) / 3, reach};
  if (axis == 1) return {(1 + p.x) / 4, (high ? 3 - p.z : p.z) / 3, reach};
  return {(high ? 1 + p.x : 4 - p.x) / 4, (1 + p.y) / 3, reach};
}

}  // namespace

SDL_KERNEL Vec3 RepeatWarp::apply(const Vec3& point) const {
  const double copy = std::floor(point[axis] / width);
  Vec3 result = point;
  result[axis] -= copy * width;
  if (lattice_index(copy) % 2 == 1) {
    result *= flip;
    if (flip[axis] < 0) result[axis] += width;
  }
  return result + copy * offset;
}

SDL_KERNEL Vec3 BlackHoleWarp::apply(const Vec3& point) const {
  Vec3 hole = centre;
  if (period != Vec3(0)) {
    Vec3 copy{0};
    for (int axis = 0; axis < 3; ++axis) {
      if (period[axis] > 0) copy[axis] = std::floor(point[axis] / period[axis]);
    }
    hole += copy * period + scatter * random_in_cell(copy);
  }
  const Vec3 away = point - hole;
  const double closeness = 1 - length(away) / radius;
  if (!(closeness > 0)) return point;
  const double pull = std::min(1.0, strength * raised<double>(closeness, falloff));
  return point + (inverse ? -pull : pull) * away;
}

SDL_KERNEL Vec3 MappingWarp::unwrap(const Vec3& point) const {
  const auto stretch = [&](double distance) { return raised<double>(distance, distance_exponent); };
  const double from_axis = std::sqrt(square(point.x) + square(point.z));
  switch (onto) {
    case Onto::Cylinder: return {turn_around_y(point) * stretch(from_axis), point.y, from_axis};
    case Onto::Sphere: {
      const double radius = length(point);
      const Vec2 angles{turn_around_y(point), 0.5 + std::atan(point.y / from_axis) / pi};
      return {angles * stretch(radius), radius};
    }
    case Onto::Torus: {
      const Vec2 from_ring{from_axis - major_radius, point.y};
      const Vec2 angles{turn_around_y(point),
                        fraction(0.5 + std::atan2(from_ring.y, from_ring.x) / (2 * pi))};
      return {angles * stretch(length(from_ring)), length(from_ring)};
    }
    case Onto::Cube: return unfold_cube(point);
    case Onto::Plane: break;
  }
  return {point.x, point.y, plane_distance};
}

SDL_KERNEL Vec3 MappingWarp::apply(const Vec3& point) const {
  const Vec3 p = unwrap(point);
  return orientation.x * Vec3(p.z, p.y, -p.x) + orientation.y * Vec3(p.x, -p.z, p.y) + orientation.z * p;
}

void Placement::add(Arena& arena, Warp warp) {
  steps_ = arena.intern(Step{warp, steps_, !first_.is_identity(), first_, pattern_from_outer()});
  first_ = {};
}

template <int N>
SDL_KERNEL [[gnu::flatten]] void Placement::apply_steps(Packet<Vec3, N>& points, Count<N> count) const {
  for (const Step* step = steps_; step != nullptr; step = step->next) {
    step->warp.visit([&](const auto& warp) {
      if constexpr (requires { warp.apply(points, count); }) {
        warp.apply(points, count);
      } else {
        for (int lane = 0; lane < count; ++lane) points.set(lane, warp.apply(points[lane]));
      }
    });
    if (step->transforms) transform_points(step->then, points, count, points);
  }
}

template void Placement::apply_steps<1>(Packet<Vec3, 1>&, Count<1>) const;
template void Placement::apply_steps<packet_size>(Packet<Vec3>&, Count<packet_size>) const;

}  // namespace sdl
