#include "geometry/shortlist.h"

#include "geometry/bvh/node_sweep.h"
#include "geometry/bvh/traverse.h"
#include "geometry/shapes/plane.h"

namespace sdl {
namespace {

bool stays_below(const Vec3& up, double level, const BoxSweep& sweep) {
  const auto highest = [&](const Vec3& low, const Vec3& high) {
    return dot(glm::min(up, 0.0), low) + dot(glm::max(up, 0.0), high);
  };
  const double gap = level - highest(sweep.start.min, sweep.start.max);
  const double climb = highest(sweep.min_speed, sweep.max_speed);
  return gap > 0 && (climb <= 0 || climb * sweep.duration < gap);
}

}  // namespace

bool may_meet(const Solid& endless, const BoxSweep& sweep) {
  const auto* const plane = endless.shape.as<Plane>();
  return plane == nullptr || endless.object_from_world != nullptr || endless.motion != nullptr ||
         !(stays_below(plane->normal, plane->distance, sweep) ||
           stays_below(-plane->normal, -plane->distance, sweep));
}

void Shortlist::find(const Aggregate& all, const BoxSweep& sweep, RayKinds kinds, int most) {
  all_ = &all;
  kinds_ = kinds;
  count_ = 0;
  bool fits = fits_single_precision(sweep);
  for (const Solid* solid : all.unbounded) fits = fits && (!may_meet(*solid, sweep) || add(solid, 0, most));
  for (const Aggregate::Tree& tree : all.trees) fits = fits && add_tree(tree, sweep, most);
  if (!fits) count_ = -1;
}

bool Shortlist::add(const Solid* solid, double earliest, int most) {
  if ((solid->hidden_from & kinds_) != 0) return true;
  if (count_ == most) return false;
  Entry* place = entries_ + count_++;
  for (; place > entries_ && place[-1].earliest > earliest; --place) *place = place[-1];
  *place = {solid, earliest};
  return true;
}

bool Shortlist::add_tree(const Aggregate::Tree& tree, const BoxSweep& sweep, int most) {
  const NodeSweep test(sweep, tree.bvh.bounds);
  const BvhNode* stack[bvh_stack_size];
  BvhNode lone;
  if (tree.bvh.nodes == nullptr) lone = node_of_one(tree.bvh.bounds);
  stack[0] = tree.bvh.nodes != nullptr ? tree.bvh.nodes : &lone;
  for (int size = 1; size > 0;) {
    const BvhNode& node = *stack[--size];
    alignas(32) float entries[BvhNode::width];
    for (unsigned met = test.children_met(node, entries); met != 0; met &= met - 1) {
      const int slot = std::countr_zero(met);
      const BvhNode::Child child = node.children[slot];
      if (child.is_unused()) return false;
      if (child.count() == 0) {
        stack[size++] = tree.bvh.nodes + child.index();
      } else if (!add(tree.solids[child.index()], entries[slot] * (1 - 1e-5), most)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace sdl
