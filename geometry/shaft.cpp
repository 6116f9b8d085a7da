#include "geometry/shaft.h"

#include "geometry/bvh/traverse.h"
#include "geometry/shapes/plane.h"

namespace sdl {
namespace {

/// A shaft as a ray that fattens: at share s of the way, each coordinate lies between two linear bounds.
class FatRay {
 public:
  FatRay(const Shaft& shaft, const Box3& tree_bounds) : apex_(shaft.apex - tree_bounds.centre()) {
    const Vec3 way = shaft.centre - shaft.apex;
    const Vec3 spread = abs(shaft.first_reach) + abs(shaft.second_reach) + 1e-6 * max_component(abs(way));
    for (int axis = 0; axis < 3; ++axis) {
      const auto inverse = [](double slope) {
        return static_cast<float>(std::clamp(1 / slope, -1e18, 1e18));
      };
      scales_[axis] = inverse(way[axis] + spread[axis]);
      scales_[axis + 3] = inverse(way[axis] - spread[axis]);
    }
    margin_ = 2e-7F * max_component(abs(apex_));
  }

  unsigned children_met(const BvhNode& node) const {
    namespace simd = hwy::HWY_NAMESPACE;
    const simd::CappedTag<float, BvhNode::width> lanes;
    unsigned met = 0;
    for (std::size_t first = 0; first < BvhNode::width; first += simd::Lanes(lanes)) {
      auto entry = simd::Zero(lanes);
      auto exit = simd::Set(lanes, 1);
      for (int side = 0; side < 6; ++side) {
        // The upper bound must reach the box's low side, and the lower bound stay below its high side.
        const bool low = side < 3;
        const auto start = simd::Set(lanes, component(apex_, side % 3) + (low ? margin_ : -margin_));
        const auto share = simd::Mul(simd::Sub(simd::Load(lanes, node.sides[side] + first), start),
                                     simd::Set(lanes, scales_[side]));
        if ((scales_[side] > 0) == low) {
          entry = simd::Max(entry, share);
        } else {
          exit = simd::Min(exit, share);
        }
      }
      std::uint8_t bits[8];
      simd::StoreMaskBits(lanes, simd::Le(entry, exit), bits);
      met |= unsigned{bits[0]} << first;
    }
    return met;
  }

 private:
  Vec3f apex_;
  float scales_[6];
  float margin_;
};

bool may_cross(const Solid& solid, Shaft shaft) {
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

ShaftSolids::ShaftSolids(const Aggregate& all, const Shaft& shaft, RayKinds kinds, const Solid* behind_apex) {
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
  for (const Aggregate::Tree& tree : all.trees) {
    const FatRay ray(shaft, tree.bvh.bounds);
    any_leaf_where(
        tree.bvh, [&](const BvhNode& node) { return ray.children_met(node); },
        [&](std::uint32_t index, std::uint32_t) {
          consider(tree.solids[index]);
          return !complete();
        });
  }
}

}  // namespace sdl
