#include "core/memory/arena.h"
#include "material/pattern.h"

namespace sdl {
namespace {

/// The opposite of `Transform::normal_back`.
SDL_KERNEL Vec3 normal_into(const Transform& inner_from_outer, const Vec3& normal) {
  const Transform& t = inner_from_outer;
  const Vec3 across_x = cross(t.y, t.z);
  return (normal.x * across_x + normal.y * cross(t.z, t.x) + normal.z * cross(t.x, t.y)) *
         (1 / dot(t.x, across_x));
}

template <int N>
SDL_KERNEL [[gnu::flatten]] void turn_into(Uniform<Transform, N> inner_from_outer, Count<N> count,
                                           Packet<Vec3, N>& normals) {
  compute(normals, count, [&](int i) { return normal_into(inner_from_outer, normals[i]); });
}

template <int N>
SDL_KERNEL void turn_into(const TextureSpace* space, Count<N> count, Packet<Vec3, N>& normals) {
  if (space == nullptr) return;
  turn_into(space->outer, count, normals);
  turn_into(*space->inner_from_outer, count, normals);
}

template <int N>
SDL_KERNEL [[gnu::flatten]] void turn_back(Uniform<Transform, N> inner_from_outer, Count<N> count,
                                           Packet<Vec3, N>& normals) {
  compute(normals, count, [&](int i) { return inner_from_outer.normal_back(normals[i]); });
}

template <int N>
SDL_KERNEL [[gnu::flatten]] void make_unit(Count<N> count, Packet<Vec3, N>& normals) {
  compute(normals, count, [&](int i) { return unit_or(normals[i], Vec3(0)); });
}

/// Replaces values by their heights on a cubic Hermite curve through the map's.
template <int N>
SDL_KERNEL void follow_slopes(SlopeMap slopes, Count<N> count, Packet<double, N>& values) {
  const Blend<N> blend(slopes, values, count);
  for (int i = 0; i < count; ++i) {
    const double t = blend.toward_high[i];
    const Vec2f low = slopes[blend.lows[i]].value;
    const Vec2f high = slopes[blend.lows[i] + (t != 0 ? 1 : 0)].value;
    values.set(i, low.x + double{high.x - low.x} * ease(t) + t * (1 - t) * ((1 - t) * low.y - t * high.y));
  }
}

/// The downhill direction of a pattern's value comes from samples at the corners of this tetrahedron.
constexpr double third = 1.0 / 3;
constexpr double aside = std::numbers::sqrt2 / 3;
constexpr double ahead = std::numbers::sqrt2 / std::numbers::sqrt3;
SDL_CONSTANT Vec3 tetrahedron[] = {
    {0, 1, 0}, {2 * aside, -third, 0}, {-aside, -third, ahead}, {-aside, -third, -ahead}};

template <int N>
SDL_KERNEL [[gnu::flatten]] void find_sampled_tilts(const Normal& normal, const PointPacket<N>& at,
                                                    Packet<Vec3, N>& tilts) {
  const LaneCount<N> count = at.count();
  const double step = normal.accuracy;
  fill(tilts, count, Vec3(0));
  for (const Vec3& corner : tetrahedron) {
    Packet<Vec3, N> points;
    Packet<double, N> values;
    compute(points, count, [&, shift = step * corner](int i) { return at.points[i] + shift; });
    normal.pattern.find_values(at.moved_to(points), values);
    if (!normal.slopes.empty()) follow_slopes(normal.slopes, count, values);
    compute(tilts, count, [&, corner](int i) { return tilts[i] + values[i] * corner; });
  }
  compute(tilts, count, [&](int i) { return -0.1 / step * tilts[i]; });
}

/// For a normal without a map. `at` and `normals` are in the pattern's space.
template <int N>
SDL_KERNEL [[gnu::noinline, gnu::flatten]] void bend(const Normal& normal, const PointPacket<N>& at,
                                                     Packet<Vec3, N>& normals) {
  const LaneCount<N> count = at.count();
  const PatternSettings& settings = normal.pattern.settings;
  const double amount = normal.amount;
  Packet<Vec3, N> tilts;
  fill(tilts, count, Vec3(0));
  bool is_sampled = false;
  normal.pattern.kind.visit([&](const auto& kind) {
    if constexpr (requires { kind.tilts(at.points, count, settings, tilts); }) {
      kind.tilts(at.points, count, settings, tilts);
    } else if constexpr (requires(PatternContext context) { kind.tilt(Vec3(), context); }) {
      for (int i = 0; i < count; ++i) tilts.set(i, kind.tilt(at.points[i], {settings, at.surface(i)}));
    } else if constexpr (requires { kind.bend(Vec3(), Vec3(), amount); }) {
      for (int i = 0; i < count; ++i) normals.set(i, kind.bend(normals[i], at.points[i], amount));
    } else {
      is_sampled = true;
    }
  });
  if (is_sampled) find_sampled_tilts(normal, at, tilts);
  compute(normals, count, [&, amount](int i) { return normals[i] + amount * tilts[i]; });
}

template <int N>
SDL_KERNEL void bump(const Normal* normal, const PointPacket<N>& at, bool keeps_length,
                     Packet<Vec3, N>& normals);

template <int N>
SDL_KERNEL [[gnu::noinline]] void blend_bumps(const Normal& normal, const PointPacket<N>& at,
                                              bool keeps_length, Packet<Vec3, N>& normals) {
  Packet<Vec3, N> sums;
  fill(sums, at.count(), Vec3(0));
  normal.for_each_entry(at, [&](const Normal* entry, const Packet<float, N>& weights) {
    const auto used = Lanes<N>::where(at.count(), [&](int i) { return weights[i] != 0; });
    Packet<Vec3, N> bent;
    used.gather(normals, bent);
    at.with_only(used, [&](const PointPacket<N>& some) { bump(entry, some, keeps_length, bent); });
    if (!keeps_length) make_unit(used.count(), bent);
    for (int i = 0; i < used.count(); ++i)
      sums.set(used[i], sums[used[i]] + bent[i] * double{weights[used[i]]});
  });
  compute(normals, at.count(), [&](int i) { return sums[i]; });
}

/// `at` and `normals` are in the space around the normal's own. They are unit vectors, unless `no_bump_scale`
/// lets their length carry a scale.
template <int N>
SDL_KERNEL void bump(const Normal* normal, const PointPacket<N>& at, bool keeps_length,
                     Packet<Vec3, N>& normals) {
  if (normal == nullptr) return;
  Packet<Vec3, N> points;
  normal->pattern.locate(at, points);
  const PointPacket<N> inner = at.moved_to(points);
  if (normal->pattern.is<UvMapping>()) return bump(normal->map[0].value, inner, keeps_length, normals);
  keeps_length = keeps_length || normal->no_bump_scale;
  const Transform pattern_from_outer = normal->pattern.placement.pattern_from_outer();
  turn_into(pattern_from_outer, at.count(), normals);
  if (!keeps_length) make_unit(at.count(), normals);
  normal->map.empty() ? bend(*normal, inner, normals) : blend_bumps(*normal, inner, keeps_length, normals);
  turn_back(pattern_from_outer, at.count(), normals);
}

}  // namespace

const Normal* make_normal(Arena& arena, Normal normal) {
  normal.find_traits();
  return arena.intern(normal);
}

template <int N>
SDL_KERNEL void perturb(const Normal& normal, const PointPacket<N>& at, const TextureSpace* space,
                        Packet<Vec3, N>& normals) {
  const LaneCount<N> count = at.count();
  if (N > 1 && goes_point_by_point(at, normal.traits)) {
    for (int i = 0; i < count; ++i) normals.set(i, perturb(normal, at.points[i], at.surface(i), space));
    return;
  }
  Packet<Vec3, N> plain;
  N == 1 ? plain.set(0, at.surface(0).normal) : at.lanes.gather(*at.surfaces.normals, plain);
  compute(normals, count, [&](int i) { return plain[i]; });
  turn_into(space, count, normals);
  if (space != nullptr && space->of_pattern) make_unit(count, normals);
  bump(&normal, at, false, normals);
  for (; space != nullptr; space = space->outer) turn_back(*space->inner_from_outer, count, normals);
  compute(normals, count, [&](int i) { return unit_or(normals[i], plain[i]); });
}

template void perturb(const Normal&, const PointPacket<1>&, const TextureSpace*, Packet<Vec3, 1>&);
template void perturb(const Normal&, const PointPacket<packet_size>&, const TextureSpace*, Packet<Vec3>&);

SDL_KERNEL Vec3 perturb(const Normal& normal, const Vec3& point, const SurfaceInfo& surface,
                        const TextureSpace* space) {
  Packet<Vec3, 1> result;
  at_one_point(point, surface, [&](const PointPacket<1>& at) { perturb(normal, at, space, result); });
  return result[0];
}

}  // namespace sdl
