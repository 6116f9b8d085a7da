#pragma once

#ifndef SDL_DEVICE
#include <hwy/highway.h>
#endif

#include "geometry/bvh/bvh.h"
#include "geometry/casting/box_sweep.h"

namespace sdl {

SDL_KERNEL inline bool fits_single_precision(const BoxSweep& sweep) {
  const Vec3 sizes =
      abs(sweep.start.min) + abs(sweep.start.max) + abs(sweep.min_speed) + abs(sweep.max_speed);
  return sizes.x + sizes.y + sizes.z < 1e15;
}

/// A tree of one solid has no node of its own.
SDL_KERNEL inline BvhNode node_of_one(const Box3& bounds) {
  BvhNode node{.children = {BvhNode::Child::leaf(0, 1)}};
  const double margin = 1e-6 * max_component(bounds.size());
  for (int axis = 0; axis < 3; ++axis) {
    std::fill_n(node.sides[axis], BvhNode::width, std::numeric_limits<float>::infinity());
    node.sides[axis + 3][0] = static_cast<float>(0.5 * bounds.size()[axis] + margin);
    node.sides[axis][0] = -node.sides[axis + 3][0];
  }
  return node;
}

/// A `BoxSweep` in single precision, relative to a tree's centre, and a little fatter to cover the rounding.
class NodeSweep {
 public:
  SDL_KERNEL NodeSweep(const BoxSweep& sweep, const Box3& tree_bounds)
      : duration_(static_cast<float>(std::min(sweep.duration, 3e38))) {
    const Vec3 low = sweep.start.min - tree_bounds.centre();
    const Vec3 high = sweep.start.max - tree_bounds.centre();
    const double margin = 4e-7 * max_component(glm::max(abs(low), abs(high)));
    const double spread = 1e-6 * max_component(glm::max(abs(sweep.min_speed), abs(sweep.max_speed)));
    const auto inverse = [](double speed) { return static_cast<float>(std::clamp(1 / speed, -1e18, 1e18)); };
    // The sweep's high side must reach a box's low side, and its low side stay below the box's high side.
    for (int axis = 0; axis < 3; ++axis) {
      starts_[axis] = static_cast<float>(component(high, axis) + margin);
      starts_[axis + 3] = static_cast<float>(component(low, axis) - margin);
      scales_[axis] = inverse(component(sweep.max_speed, axis) + spread);
      scales_[axis + 3] = inverse(component(sweep.min_speed, axis) - spread);
    }
    constexpr float endless = std::numeric_limits<float>::infinity();
    for (int side = 0; side < 6; ++side) caps_[side] = (scales_[side] > 0) == (side < 3) ? endless : -endless;
  }

  /// A bit for each child whose box the sweep meets; `entries` gets the times.
  SDL_KERNEL unsigned children_met(const BvhNode& node, float* entries) const {
    unsigned met = 0;
#ifdef SDL_DEVICE
    for (int slot = 0; slot < BvhNode::width; ++slot) {
      float exit = duration_;
      entries[slot] = 0;
      for (int side = 0; side < 6; ++side) {
        const float time = (node.sides[side][slot] - starts_[side]) * scales_[side];
        entries[slot] = std::max(entries[slot], std::min(time, caps_[side]));
        exit = std::min(exit, std::max(time, caps_[side]));
      }
      met |= static_cast<unsigned>(entries[slot] <= exit) << slot;
    }
#else
    namespace simd = hwy::HWY_NAMESPACE;
    const simd::CappedTag<float, BvhNode::width> lanes;
    for (std::size_t first = 0; first < BvhNode::width; first += simd::Lanes(lanes)) {
      auto entry = simd::Zero(lanes);
      auto exit = simd::Set(lanes, duration_);
#pragma GCC unroll 6
      for (int side = 0; side < 6; ++side) {
        const auto gap =
            simd::Sub(simd::Load(lanes, node.sides[side] + first), simd::Set(lanes, starts_[side]));
        const auto time = simd::Mul(gap, simd::Set(lanes, scales_[side]));
        const auto cap = simd::Set(lanes, caps_[side]);
        entry = simd::Max(entry, simd::Min(time, cap));
        exit = simd::Min(exit, simd::Max(time, cap));
      }
      simd::Store(entry, lanes, entries + first);
      std::uint8_t bits[8];
      simd::StoreMaskBits(lanes, simd::Le(entry, exit), bits);
      met |= unsigned{bits[0]} << first;
    }
#endif
    return met;
  }

 private:
  float starts_[6];
  float scales_[6];
  float caps_[6];  ///< +∞ for a side by which the sweep enters, -∞ for one by which it leaves: no branch.
  float duration_;
};

}  // namespace sdl
