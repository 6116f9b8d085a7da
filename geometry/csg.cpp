#include "geometry/bvh/traverse.h"
#include "geometry/solid.h"

namespace sdl {
namespace {

using Kind = Combination::Kind;

bool holds(const Solid& solid, const Vec3& point, double time) {
  return solid.combination == nullptr ? shape_contains(solid, point, time) : contains(solid, point, time);
}

/// Null if there is none.
const Solid* settling_child(const Combination& csg, const Vec3& point, double time, const Solid* except) {
  const bool settling_answer = csg.kind != Kind::Intersection;
  const Solid* found = nullptr;
  const auto any_of = [&](std::span<const Solid* const> children) {
    for (const Solid* child : children) {
      if (child == except || holds(*child, point, time) != settling_answer) continue;
      found = child;
      return true;
    }
    return false;
  };
  if (!any_of(csg.listed)) {
    any_leaf_at(csg.tree, point, [&](std::uint32_t first, std::uint32_t count) {
      return any_of(csg.in_tree.subspan(first, count));
    });
  }
  return found;
}

double next_uncut_crossing(const Solid& solid, const Ray& ray, double from) {
  Solid uncut = solid;
  uncut.parent = nullptr;
  HitSink sink(ray, {from, infinity});
  intersect(uncut, sink);
  return sink.hit().t;
}

/// Safely within the stretch of the ray in a convex solid, which holds the point at `t`. It may be empty.
[[gnu::noinline]] Interval stretch_within(const Solid& solid, const Ray& ray, double from, double t) {
  const double first = next_uncut_crossing(solid, ray, from);
  const Interval stretch =
      first > t ? Interval{from, first} : Interval{first, next_uncut_crossing(solid, ray, t)};
  if (stretch.to == infinity) return {infinity, -infinity};
  const double margin = 1e-6 * stretch.to;
  return {stretch.from + margin, stretch.to - margin};
}

/// Whether the ray starts in or crosses a solid that is in no tree.
[[gnu::noinline]] bool meets(const Solid& solid, const Ray& ray) {
  if (solid.combination == nullptr)
    return next_uncut_crossing(solid, ray, 0) < infinity || shape_contains(solid, ray.origin, ray.time);
  // A bound may be generous, so a compound one is taken as its box.
  return !solid.combination->inside.clip(ray, {0, infinity}).empty();
}

}  // namespace

[[gnu::noinline]] bool contains(const Solid& solid, const Vec3& point, double time) {
  if (solid.combination == nullptr) return shape_contains(solid, point, time);
  const Combination& csg = *solid.combination;
  if (csg.kind == Kind::Bounded) return holds(*csg.listed.front(), point, time);
  if (!csg.inside.contains(point)) return false;
  return (settling_child(csg, point, time, nullptr) != nullptr) == (csg.kind != Kind::Intersection);
}

void HitSink::note_buried(const Solid* merge, const Interval& stretch) {
  if (stretch.empty()) return;
  const bool joins = merge == buried_in_ && stretch.from < buried_.to && buried_.from < stretch.to;
  buried_ =
      joins ? Interval{std::min(buried_.from, stretch.from), std::max(buried_.to, stretch.to)} : stretch;
  buried_in_ = merge;
}

[[gnu::flatten]] bool HitSink::survives(const Hit& hit) {
  if (hit.solid->parent == buried_in_ && hit.t > buried_.from && hit.t < buried_.to) return false;
  const double time = world_ray_.time;
  const Vec3 point = world_ray_.at(hit.t);
  const Vec3 step = flush_distance(*hit.solid, point, hit.t) * world_surface(hit, point, time).normal;
  for (const Solid* child = hit.solid; child->parent != nullptr; child = child->parent) {
    const Combination& csg = *child->parent->combination;
    const auto settled_at = [&](const Vec3& beside) { return settling_child(csg, beside, time, child); };
    if (csg.kind == Kind::Bounded) {
      for (const Solid* bound : csg.listed.subspan(1)) {
        if (!meets(*bound, world_ray_)) return false;
      }
    } else if (csg.kind == Kind::Merge) {
      const Solid* const cover = settled_at(point + step);
      if (cover == nullptr) continue;
      if (child == hit.solid && cover->convex && !cover->inverted && csg.is_crowded_merge())
        note_buried(child->parent, stretch_within(*cover, world_ray_, range_.from, hit.t));
      return false;
    } else if (csg.kind == Kind::Intersection) {
      if (settled_at(point - step) && (!makes_sheets(*hit.solid) || settled_at(point + step))) return false;
    }
  }
  return true;
}

}  // namespace sdl
