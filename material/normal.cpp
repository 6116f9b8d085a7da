#include "core/arena.h"
#include "material/packets.h"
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

/// The downhill direction of a pattern's value comes from samples at the corners of this tetrahedron.
constexpr double third = 1.0 / 3;
constexpr double aside = std::numbers::sqrt2 / 3;
constexpr double ahead = std::numbers::sqrt2 / std::numbers::sqrt3;
constexpr Vec3 tetrahedron[] = {
    {0, 1, 0}, {2 * aside, -third, 0}, {-aside, -third, ahead}, {-aside, -third, -ahead}};

Vec3 sampled_tilt(const Normal& normal, const Vec3& point, const SurfaceInfo& surface) {
  const double step = normal.accuracy;
  Vec3 sum{0};
  for (const Vec3& corner : tetrahedron)
    sum += height_on(normal.slopes, normal.pattern.value(point + step * corner, surface)) * corner;
  return -0.1 / step * sum;
}

void find_sampled_tilts(const Normal& normal, const PointPacket& at, Packet<Vec3>& tilts) {
  const int count = at.count();
  const double step = normal.accuracy;
  fill(tilts, count, Vec3(0));
  for (const Vec3& corner : tetrahedron) {
    Packet<Vec3> points;
    Packet<double> values;
    compute(points, count, [&, shift = step * corner](int i) { return at.points[i] + shift; });
    find_values(normal.pattern, {points, at.lanes, at.surfaces}, values);
    for (int i = 0; !normal.slopes.empty() && i < count; ++i)
      values.set(i, height_on(normal.slopes, values[i]));
    compute(tilts, count, [&, corner](int i) { return tilts[i] + values[i] * corner; });
  }
  compute(tilts, count, [&](int i) { return -0.1 / step * tilts[i]; });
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
  [[gnu::noinline]] Vec3 bend(const Normal& normal, const Vec3& direction, const Vec3& point) const {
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

/// `Bumper::bend`, for packets.
[[gnu::noinline, gnu::flatten]] void bend_all(const Normal& normal, const PointPacket& at,
                                              Packet<Vec3>& directions) {
  const int count = at.count();
  const PatternSettings& settings = normal.pattern.settings;
  Packet<Vec3> tilts;
  bool singly = !normal.map.empty();
  bool sampled = false;
  normal.pattern.kind.visit([&](const auto& kind) {
    if constexpr (requires { kind.tilts(at.points, count, settings, tilts); }) {
      if (!singly) kind.tilts(at.points, count, settings, tilts);
    } else if constexpr (
        requires(PatternContext context) { kind.tilt(Vec3(), context); } ||
        requires { kind.bend(Vec3(), Vec3(), 0); }) {
      singly = true;
    } else {
      sampled = true;
    }
  });
  if (singly) {
    for (int i = 0; i < count; ++i)
      directions.set(i,
                     Bumper{at.surface(i), normal.no_bump_scale}.bend(normal, directions[i], at.points[i]));
    return;
  }
  if (sampled) find_sampled_tilts(normal, at, tilts);
  compute(directions, count,
          [&, amount = double{normal.amount}](int i) { return directions[i] + amount * tilts[i]; });
}

[[gnu::noinline, gnu::flatten]] void turn_into(const Transform inner_from_outer, int count,
                                               Packet<Vec3>& normals) {
  compute(normals, count, [&](int i) { return normal_into(inner_from_outer, normals[i]); });
}

void turn_into(const TexturePoint::Space* space, int count, Packet<Vec3>& normals) {
  if (space == nullptr) return;
  turn_into(space->outer, count, normals);
  turn_into(*space->inner_from_outer, count, normals);
}

}  // namespace

const Normal* make_normal(Arena& arena, Normal normal) {
  normal.find_traits();
  return arena.intern(normal);
}

[[gnu::noinline]] Vec3 perturb(const Normal& normal, const TexturePoint& at, const SurfaceInfo& surface) {
  Vec3 direction = normal_into(at.space, surface.normal);
  if (at.space != nullptr && at.space->of_pattern) direction = unit_or(direction, Vec3(0));
  direction = Bumper{surface, false}.perturb(&normal, direction, at.point);
  for (const TexturePoint::Space* space = at.space; space != nullptr; space = space->outer) {
    direction = space->inner_from_outer->normal_back(direction);
  }
  return unit_or(direction, surface.normal);
}

[[gnu::flatten]] void perturb(const Normal& normal, const PointPacket& at, const TexturePoint::Space* space,
                              Packet<Vec3>& normals) {
  const int count = at.count();
  if (count < fewest_lanes || normal.pattern.is<UvMapping>()) {
    for (int i = 0; i < count; ++i) normals.set(i, perturb(normal, {at.points[i], space}, at.surface(i)));
    return;
  }
  const auto settle = [&] { compute(normals, count, [&](int i) { return unit_or(normals[i], Vec3(0)); }); };
  const auto turn_back = [&](const Transform inner_from_outer) {
    compute(normals, count, [&](int i) { return inner_from_outer.normal_back(normals[i]); });
  };
  Packet<Vec3> plain;
  at.lanes.gather(*at.surfaces.normals, plain);
  compute(normals, count, [&](int i) { return plain[i]; });
  turn_into(space, count, normals);
  if (space != nullptr && space->of_pattern) settle();
  const Transform pattern_from_outer = normal.pattern.placement.pattern_from_outer();
  turn_into(pattern_from_outer, count, normals);
  if (!normal.no_bump_scale) settle();

  Packet<Vec3> points;
  locate(normal.pattern, at.points, count, points);
  bend_all(normal, {points, at.lanes, at.surfaces}, normals);

  turn_back(pattern_from_outer);
  for (; space != nullptr; space = space->outer) turn_back(*space->inner_from_outer);
  compute(normals, count, [&](int i) { return unit_or(normals[i], plain[i]); });
}

}  // namespace sdl
