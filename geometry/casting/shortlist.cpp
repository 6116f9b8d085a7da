#include "geometry/casting/shortlist.h"

#include "geometry/bvh/node_sweep.h"
#include "geometry/bvh/traverse.h"
#include "geometry/shapes/plane.h"

namespace sdl {
namespace {

SDL_KERNEL bool stays_below(const Vec3& up, double level, const BoxSweep& sweep) {
  const auto highest = [&](const Vec3& low, const Vec3& high) {
    return dot(glm::min(up, 0.0), low) + dot(glm::max(up, 0.0), high);
  };
  const double gap = level - highest(sweep.start.min, sweep.start.max);
  const double climb = highest(sweep.min_speed, sweep.max_speed);
  return gap > 0 && (climb <= 0 || climb * sweep.duration < gap);
}

}  // namespace

SDL_KERNEL bool may_meet(const Solid& endless, const BoxSweep& sweep) {
  const auto* const plane = endless.shape.as<Plane>();
  return plane == nullptr || endless.object_from_world != nullptr || endless.motion != nullptr ||
         !(stays_below(plane->normal, plane->distance, sweep) ||
           stays_below(-plane->normal, -plane->distance, sweep));
}

SDL_KERNEL bool Shortlist::find(const Aggregate& all, const BoxSweep& sweep, RayKinds kinds) {
  if (!fits_single_precision(sweep)) return false;
  count_ = 0;
  const auto add = [&](const Solid* solid) {
    if ((solid->hidden_from & kinds) != 0) return true;
    if (count_ == capacity) return false;
    solids_[count_++] = solid;
    return true;
  };
  for (const Solid* solid : all.unbounded) {
    if (may_meet(*solid, sweep) && !add(solid)) return false;
  }
  for (const Aggregate::Tree& tree : all.trees) {
    const NodeSweep test(sweep, tree.bvh.bounds);
    alignas(32) float entries[BvhNode::width];
    const auto children_met = [&](const BvhNode& node) { return test.children_met(node, entries); };
    if (tree.bvh.nodes == nullptr && children_met(node_of_one(tree.bvh.bounds)) == 0) continue;
    if (any_leaf_where(tree.bvh, children_met,
                       [&](std::uint32_t index, std::uint32_t) { return !add(tree.solids[index]); }))
      return false;
  }
  return true;
}

}  // namespace sdl
