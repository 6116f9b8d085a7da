#include "geometry/casting/shaft.h"

#include "geometry/bvh/node_sweep.h"
#include "geometry/bvh/traverse.h"
#include "geometry/shapes/plane.h"

namespace sdl {
namespace {

SDL_LARGE_KERNEL bool may_cross(const Solid& solid, Shaft shaft) {
  if (solid.motion != nullptr) return true;
  if (const Transform* local = solid.object_from_world) {
    shaft = {local->point(shaft.apex), local->point(shaft.centre), local->direction(shaft.first_reach),
             local->direction(shaft.second_reach)};
  }
  if (const auto* plane = solid.shape.as<Plane>()) {
    const double apex_height = dot(shaft.apex, plane->normal) - plane->distance;
    const double base_height = dot(shaft.centre, plane->normal) - plane->distance;
    const double spread =
        std::abs(dot(shaft.first_reach, plane->normal)) + std::abs(dot(shaft.second_reach, plane->normal));
    return apex_height * base_height <= 0 || std::abs(base_height) <= spread;
  }
  const Vec3 way = shaft.centre - shaft.apex;
  const Vec3 sides[][2] = {{shaft.first_reach, shaft.second_reach}, {shaft.second_reach, shaft.first_reach}};
  for (const auto& [outward, along] : sides) {
    for (const double sign : {-1.0, 1.0}) {
      Vec3 inward = cross(way + sign * outward, along);
      if (dot(inward, way) < 0) inward = -inward;
      if (dot(inward, way) > 0 && farthest_along(solid.shape, inward) < dot(inward, shaft.apex)) return false;
    }
  }
  return true;
}

}  // namespace

SDL_KERNEL ShaftSolids::ShaftSolids(const Aggregate& all, const Shaft& shaft, RayKinds kinds,
                                    const Solid* behind_apex) {
  // In a thicket the search would cost more than it saves.
  int patience = 40;
  const auto consider = [&](const Solid* solid) {
    if (solid == behind_apex || (solid->hidden_from & kinds) != 0 || !complete()) return;
    if (--patience < 0) count_ = capacity + 1;
    if (!complete() || !may_cross(*solid, shaft)) return;
    if (count_ < capacity) solids_[count_] = solid;
    ++count_;
  };
  for (const Solid* solid : all.unbounded) consider(solid);
  const BoxSweep sweep = shaft.sweep();
  for (const Aggregate::Tree& tree : all.trees) {
    const NodeSweep test(sweep, tree.bvh.bounds);
    alignas(32) float entries[BvhNode::width];
    any_leaf_where(
        tree.bvh, [&](const BvhNode& node) { return test.children_met(node, entries); },
        [&](std::uint32_t index, std::uint32_t) {
          consider(tree.solids[index]);
          return !complete();
        });
  }
}

}  // namespace sdl
