#include "core/arena.h"
#include "material/pattern.h"

namespace sdl {
namespace {

/// The opposite of `Transform::normal_back`.
Vec3 normal_into(const Transform& inner_from_outer, const Vec3& normal) {
  const Transform& t = inner_from_outer;
  const Vec3 across_x = cross(t.y, t.z);
  return (normal.x * across_x + normal.y * cross(t.z, t.x) + normal.z * cross(t.x, t.y)) *
         (1 / dot(t.x, across_x));
}

Vec3 normal_into(const TexturePoint::Space* space, const Vec3& normal) {
  return space == nullptr ? normal : normal_into(*space->inner_from_outer, normal_into(space->outer, normal));
}

/// A cubic Hermite curve through the map's heights.
double height_on(SlopeMap slopes, double value) {
  if (slopes.empty()) return value;
  const Blend<Vec2f> blend = look_up(slopes, value);
  const double t = blend.toward_high;
  const double rise = blend.high.x - blend.low.x;
  return blend.low.x + rise * ease(t) + t * (1 - t) * ((1 - t) * blend.low.y - t * blend.high.y);
}

/// The downhill direction of a pattern's value, from samples at the corners of a tetrahedron.
Vec3 sampled_tilt(const Normal& normal, const Vec3& point, const SurfaceInfo& surface) {
  constexpr double third = 1.0 / 3;
  constexpr double x = std::numbers::sqrt2 / 3;
  constexpr double z = std::numbers::sqrt2 / std::numbers::sqrt3;
  const double step = normal.accuracy;
  Vec3 sum{0};
  for (const Vec3& corner :
       {Vec3(0, 1, 0), Vec3(2 * x, -third, 0), Vec3(-x, -third, z), Vec3(-x, -third, -z)}) {
    sum += height_on(normal.slopes, normal.pattern.value(point + step * corner, surface)) * corner;
  }
  return -0.1 / step * sum;
}

/// Perturbs normals at one hit. They are unit vectors, unless `no_bump_scale` lets their length carry a
/// scale.
struct Bumper {
  const SurfaceInfo& surface;
  bool keeps_length;

  Vec3 settle(const Vec3& direction) const { return keeps_length ? direction : unit_or(direction, Vec3(0)); }

  /// `direction` and `point` are in the space around the normal's own.
  Vec3 perturb(const Normal* normal, const Vec3& direction, const Vec3& point) const {
    if (normal == nullptr) return direction;
    if (normal->pattern.is<UvMapping>()) return perturb(normal->map[0].value, direction, {surface.uv, 0});
    const Bumper inner{surface, keeps_length || normal->no_bump_scale};
    const Transform pattern_from_outer = normal->pattern.placement.pattern_from_outer();
    const Vec3 local = inner.settle(normal_into(pattern_from_outer, direction));
    return pattern_from_outer.normal_back(inner.bend(*normal, local, normal->pattern.locate(point)));
  }

  /// `direction` and `point` are in the pattern's space.
  Vec3 bend(const Normal& normal, const Vec3& direction, const Vec3& point) const {
    const Pattern& pattern = normal.pattern;
    if (!normal.map.empty()) {
      const auto bent = [&](const Normal* entry) { return Vec3f(settle(perturb(entry, direction, point))); };
      return pattern.is<Average>() ? average_of(normal.map, bent)
                                   : blend_at(normal.map, pattern.value(point, surface), bent);
    }
    const PatternContext context{pattern.settings, surface};
    const double amount = normal.amount;
    std::optional<Vec3> special;
    pattern.kind.visit([&](const auto& kind) {
      if constexpr (requires { kind.bend(direction, point, amount); })
        special = kind.bend(direction, point, amount);
      if constexpr (requires { kind.tilt(point, context); })
        special = direction + amount * kind.tilt(point, context);
    });
    return special ? *special : direction + amount * sampled_tilt(normal, point, surface);
  }
};

}  // namespace

const Normal* make_normal(Arena& arena, Normal normal) {
  normal.find_traits();
  return arena.intern(normal);
}

Vec3 perturb(const Normal& normal, const TexturePoint& at, const SurfaceInfo& surface) {
  Vec3 direction = normal_into(at.space, surface.normal);
  if (at.space != nullptr && at.space->of_pattern) direction = unit_or(direction, Vec3(0));
  direction = Bumper{surface, false}.perturb(&normal, direction, at.point);
  for (const TexturePoint::Space* space = at.space; space != nullptr; space = space->outer) {
    direction = space->inner_from_outer->normal_back(direction);
  }
  return unit_or(direction, surface.normal);
}

}  // namespace sdl
