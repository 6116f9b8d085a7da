#include "geometry/bvh/traverse.h"
#include "geometry/solid.h"

namespace sdl {
namespace {

using Kind = Combination::Kind;

bool holds(const Solid& solid, const Vec3& point, double time) {
  return solid.combination == nullptr ? shape_contains(solid, point, time) : contains(solid, point, time);
}

bool any_child_settles(const Combination& csg, const Vec3& point, double time, const Solid* except) {
  const bool settling_answer = csg.kind != Kind::Intersection;
  const auto any_of = [&](std::span<const Solid* const> children) {
    for (const Solid* child : children) {
      if (child != except && holds(*child, point, time) == settling_answer) return true;
    }
    return false;
  };
  return any_of(csg.listed) || any_leaf_at(csg.tree, point, [&](std::uint32_t first, std::uint32_t count) {
           return any_of(csg.in_tree.subspan(first, count));
         });
}

/// Whether the ray starts in or crosses a solid that is in no tree.
[[gnu::noinline]] bool meets(const Solid& solid, const Ray& ray) {
  if (solid.combination == nullptr) {
    Solid uncut = solid;
    uncut.parent = nullptr;
    HitSink sink(ray, {0, infinity});
    intersect(uncut, sink);
    return sink.hit() || shape_contains(solid, ray.origin, ray.time);
  }
  // A bound may be generous, so a compound one is taken as its box.
  return !solid.combination->inside.clip(ray, {0, infinity}).empty();
}

}  // namespace

[[gnu::noinline]] bool contains(const Solid& solid, const Vec3& point, double time) {
  if (solid.combination == nullptr) return shape_contains(solid, point, time);
  const Combination& csg = *solid.combination;
  if (csg.kind == Kind::Bounded) return holds(*csg.listed.front(), point, time);
  if (!csg.inside.contains(point)) return false;
  return any_child_settles(csg, point, time, nullptr) == (csg.kind != Kind::Intersection);
}

[[gnu::flatten]] bool HitSink::survives(double t) const {
  const Vec3 point = world_ray_.at(t);
  for (const Solid* child = current_; child->parent != nullptr; child = child->parent) {
    const Combination& csg = *child->parent->combination;
    if (csg.kind == Kind::Bounded) {
      for (const Solid* bound : csg.listed.subspan(1)) {
        if (!meets(*bound, world_ray_)) return false;
      }
    } else if (csg.kind != Kind::Union && any_child_settles(csg, point, world_ray_.time, child)) {
      return false;
    }
  }
  return true;
}

}  // namespace sdl
