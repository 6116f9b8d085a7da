#pragma once

#ifndef SDL_DEVICE
#include <hwy/highway.h>
#endif

#include "geometry/bvh/bvh.h"

namespace sdl {

/// A ray in single precision, relative to a tree's centre. Its origin is first advanced to the tree's box, so
/// rounding moves it by a tiny share of the tree's size, which the builder's padding covers.
struct NodeRay {
  // Repeated for each child, which spares every node the broadcasts.
  static constexpr int copies = on_device ? 1 : BvhNode::width;
  alignas(4 * copies) float scale[3][copies];  ///< Distance per unit of each coordinate.
  alignas(4 * copies) float shift[3][copies];
  int near_side[3];
  int far_side[3];
  double start;  ///< The original ray's distance at this one's origin.

  SDL_KERNEL float reach(double t) const { return static_cast<float>(std::min(t - start, 3e38)); }

  /// The plain twin of `aim`: its oracle in the tests, and its form on a GPU. It sets only the first copies.
  SDL_KERNEL bool aim_scalar(const Box3& bounds, const Ray& ray, const Interval& range) {
    const Vec3 slopes = glm::clamp(1.0 / ray.direction, -1e18, 1e18);
    const Interval inside = bounds.clip(ray.origin, slopes, range);
    if (inside.empty()) return false;
    start = inside.from;
    const Vec3 shifts = (bounds.centre() - ray.origin - start * ray.direction) * slopes;
    for (int axis = 0; axis < 3; ++axis) {
      scale[axis][0] = static_cast<float>(slopes[axis]);
      shift[axis][0] = static_cast<float>(shifts[axis]);
      near_side[axis] = slopes[axis] < 0 ? axis + 3 : axis;
      far_side[axis] = 2 * axis + 3 - near_side[axis];
    }
    return true;
  }

#ifdef SDL_DEVICE
  SDL_KERNEL bool aim(const Box3& bounds, const Ray& ray, const Interval& range) {
    return aim_scalar(bounds, ray, range);
  }
#else
  /// False if the ray misses the box.
  [[gnu::always_inline]] bool aim(const Box3& bounds, const Ray& ray, const Interval& range) {
    // An axis in each lane. The compiler's own vectors can be wider than the processor's, unlike Highway's.
    using Doubles = double __attribute__((vector_size(32)));
    using Floats = float __attribute__((vector_size(16)));
    const Doubles origin{ray.origin.x, ray.origin.y, ray.origin.z, 0};
    const Doubles direction{ray.direction.x, ray.direction.y, ray.direction.z, 1};
    const Doubles to_min = Doubles{bounds.min.x, bounds.min.y, bounds.min.z, 0} - origin;
    const Doubles to_max = Doubles{bounds.max.x, bounds.max.y, bounds.max.z, 0} - origin;
    // A finite slope spares the node test 0 × infinity.
    constexpr Doubles steepest{1e18, 1e18, 1e18, 1e18};
    Doubles slope = 1 / direction;
    slope = slope < steepest ? slope : steepest;
    slope = slope > -steepest ? slope : -steepest;
    const auto backward = slope < 0;
    const Doubles entry = (backward ? to_max : to_min) * slope;
    const Doubles exit = (backward ? to_min : to_max) * slope;
    start = std::max(std::max(range.from, entry[0]), std::max(entry[1], entry[2]));
    if (!(start <= std::min(std::min(range.to, exit[0]), std::min(exit[1], exit[2])))) return false;
    const Floats scales = __builtin_convertvector(slope, Floats);
    const Floats shifts =
        __builtin_convertvector((0.5 * (to_min + to_max) - start * direction) * slope, Floats);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      repeat(scales[axis], scale[axis]);
      repeat(shifts[axis], shift[axis]);
      near_side[axis] = axis + (static_cast<int>(backward[axis]) & 3);
      far_side[axis] = 2 * axis + 3 - near_side[axis];
    }
    return true;
  }

 private:
  [[gnu::always_inline]] static void repeat(float value, float* row) {
    namespace simd = hwy::HWY_NAMESPACE;
    const simd::CappedTag<float, BvhNode::width> lanes;
    for (std::size_t first = 0; first < BvhNode::width; first += simd::Lanes(lanes))
      simd::Store(simd::Set(lanes, value), lanes, row + first);
  }
#endif
};

/// The plain twin of `children_met`: its oracle in the tests, and its form on a GPU.
SDL_KERNEL inline unsigned children_met_scalar(const BvhNode& node, const NodeRay& ray, float reach,
                                               float* entries) {
  unsigned met = 0;
  for (int slot = 0; slot < BvhNode::width; ++slot) {
    float entry = 0;
    float exit = reach;
    for (int axis = 0; axis < 3; ++axis) {
      entry =
          std::max(entry, node.sides[ray.near_side[axis]][slot] * ray.scale[axis][0] + ray.shift[axis][0]);
      exit = std::min(exit, node.sides[ray.far_side[axis]][slot] * ray.scale[axis][0] + ray.shift[axis][0]);
    }
    entries[slot] = entry;
    met |= static_cast<unsigned>(entry <= exit) << slot;
  }
  return met;
}

#ifdef SDL_DEVICE
SDL_KERNEL inline unsigned children_met(const BvhNode& node, const NodeRay& ray, float reach,
                                        float* entries) {
  return children_met_scalar(node, ray, reach, entries);
}

SDL_KERNEL inline unsigned children_meeting(const BvhNode& node, const Vec3f& low, const Vec3f& high) {
  unsigned held = 0;
  for (int slot = 0; slot < BvhNode::width; ++slot) {
    const auto within = [&](int axis) {
      return node.sides[axis][slot] <= high[axis] && low[axis] <= node.sides[axis + 3][slot];
    };
    held |= static_cast<unsigned>(within(0) && within(1) && within(2)) << slot;
  }
  return held;
}
#else
/// A bit for each child whose box the ray meets before `reach`; `entries` gets the distances.
inline unsigned children_met(const BvhNode& node, const NodeRay& ray, float reach, float* entries) {
  namespace simd = hwy::HWY_NAMESPACE;
  const simd::CappedTag<float, BvhNode::width> lanes;
  unsigned met = 0;
  for (std::size_t first = 0; first < BvhNode::width; first += simd::Lanes(lanes)) {
    const auto distance = [&](int side, int axis) {
      return simd::MulAdd(simd::Load(lanes, node.sides[side] + first), simd::Load(lanes, ray.scale[axis]),
                          simd::Load(lanes, ray.shift[axis]));
    };
    const auto entry = simd::Max(simd::Max(distance(ray.near_side[0], 0), distance(ray.near_side[1], 1)),
                                 simd::Max(distance(ray.near_side[2], 2), simd::Zero(lanes)));
    const auto exit = simd::Min(simd::Min(distance(ray.far_side[0], 0), distance(ray.far_side[1], 1)),
                                simd::Min(distance(ray.far_side[2], 2), simd::Set(lanes, reach)));
    simd::Store(entry, lanes, entries + first);
    std::uint8_t bits[8];
    simd::StoreMaskBits(lanes, simd::Le(entry, exit), bits);
    met |= unsigned{bits[0]} << first;
  }
  return met;
}

/// A bit for each child whose box meets the one with these corners, which are relative to the tree's centre.
inline unsigned children_meeting(const BvhNode& node, const Vec3f& low, const Vec3f& high) {
  namespace simd = hwy::HWY_NAMESPACE;
  const simd::CappedTag<float, BvhNode::width> lanes;
  unsigned held = 0;
  for (std::size_t first = 0; first < BvhNode::width; first += simd::Lanes(lanes)) {
    const auto within = [&](int axis) {
      return simd::And(
          simd::Le(simd::Load(lanes, node.sides[axis] + first), simd::Set(lanes, component(high, axis))),
          simd::Le(simd::Set(lanes, component(low, axis)), simd::Load(lanes, node.sides[axis + 3] + first)));
    };
    std::uint8_t bits[8];
    simd::StoreMaskBits(lanes, simd::And(within(0), simd::And(within(1), within(2))), bits);
    held |= unsigned{bits[0]} << first;
  }
  return held;
}
#endif

}  // namespace sdl
