#pragma once

#ifndef SDL_DEVICE
#include <hwy/highway.h>
#endif

#include <cstring>

#include "geometry/casting/sheared_ray.h"

namespace sdl {

/// Up to eight triangles, stored by coordinate with no gaps: a row of `count` floats for each coordinate of
/// each corner, then a row of face numbers. Readable memory must follow for a full row's width.
struct TriangleLeaf {
  static constexpr std::uint32_t width = 8;
  static constexpr std::size_t face_row = 9;
  static constexpr std::size_t rows = 10;

  const float* values;
  std::size_t count;

  SDL_KERNEL static std::size_t row_of(int corner, int axis) { return std::size_t{3} * corner + axis; }
  SDL_KERNEL const float* row(int corner, int axis) const { return values + row_of(corner, axis) * count; }

  SDL_KERNEL Vec3 corner(std::size_t slot, int which) const {
    return {row(which, 0)[slot], row(which, 1)[slot], row(which, 2)[slot]};
  }

  SDL_KERNEL std::uint32_t face(std::size_t slot) const {
    std::uint32_t number = 0;
    std::memcpy(&number, values + face_row * count + slot, sizeof number);
    return number;
  }
};

struct alignas(64) LeafCrossings {
  double t[TriangleLeaf::width];
  double weights[2][TriangleLeaf::width];
};

/// The plain twin of `triangles_met`: its oracle in the tests, and its form on a GPU.
SDL_KERNEL inline unsigned triangles_met_scalar(const TriangleLeaf& leaf, const ShearedRay& ray,
                                                const Interval& range, LeafCrossings& crossings) {
  unsigned met = 0;
  for (std::size_t slot = 0; slot < leaf.count; ++slot) {
    const TriangleCrossing crossing = ShearedRay::crossing(
        ray.place(leaf.corner(slot, 0)), ray.place(leaf.corner(slot, 1)), ray.place(leaf.corner(slot, 2)));
    crossings.t[slot] = crossing.t;
    crossings.weights[0][slot] = crossing.weights.x;
    crossings.weights[1][slot] = crossing.weights.y;
    met |= static_cast<unsigned>(crossing.t > range.from && crossing.t < range.to) << slot;
  }
  return met;
}

#ifdef SDL_DEVICE
SDL_KERNEL inline unsigned triangles_met(const TriangleLeaf& leaf, const ShearedRay& ray,
                                         const Interval& range, LeafCrossings& crossings) {
  return triangles_met_scalar(leaf, ray, range, crossings);
}
#else
/// A bit for each triangle that the ray crosses within `range`. The lanes hold doubles: a test in floats
/// would need error bounds, which cost as much as the narrower lanes save, and then a second, exact test.
HWY_INLINE unsigned triangles_met(const TriangleLeaf& leaf, const ShearedRay& ray, const Interval& range,
                                  LeafCrossings& crossings) {
  namespace simd = hwy::HWY_NAMESPACE;
  const simd::CappedTag<double, TriangleLeaf::width> lanes;
  const simd::Rebind<float, decltype(lanes)> stored;
  using Floats = simd::Vec<decltype(lanes)>;
  struct Corner {
    Floats x, y, z;
  };

  unsigned met = 0;
  for (std::size_t first = 0; first < leaf.count; first += simd::Lanes(lanes)) {
    const auto relative = [&](int corner, int axis) {
      return simd::PromoteTo(lanes, simd::LoadU(stored, leaf.row(corner, ray.axes[axis]) + first)) -
             simd::Set(lanes, component(ray.origin, axis));
    };
    const auto place = [&](int corner) {
      const Floats z = relative(corner, 2);
      return Corner{relative(corner, 0) - simd::Set(lanes, ray.shear.x) * z,
                    relative(corner, 1) - simd::Set(lanes, ray.shear.y) * z,
                    simd::Set(lanes, ray.shear.z) * z};
    };
    const Corner a = place(0);
    const Corner b = place(1);
    const Corner c = place(2);
    const Floats area_a = b.x * c.y - b.y * c.x;
    const Floats area_b = c.x * a.y - c.y * a.x;
    const Floats area_c = a.x * b.y - a.y * b.x;
    const auto within = simd::And(simd::Or(simd::Min(simd::Min(area_a, area_b), area_c) >= simd::Zero(lanes),
                                           simd::Max(simd::Max(area_a, area_b), area_c) <= simd::Zero(lanes)),
                                  simd::FirstN(lanes, leaf.count - first));
    if (simd::AllFalse(lanes, within)) continue;

    const Floats scale = simd::Set(lanes, 1) / (area_a + area_b + area_c);
    const Floats t = area_a * scale * a.z + area_b * scale * b.z + area_c * scale * c.z;
    simd::Store(t, lanes, crossings.t + first);
    simd::Store(area_b * scale, lanes, crossings.weights[0] + first);
    simd::Store(area_c * scale, lanes, crossings.weights[1] + first);
    const auto in_range = simd::And(t > simd::Set(lanes, range.from), t < simd::Set(lanes, range.to));
    std::uint8_t bits[8];
    simd::StoreMaskBits(lanes, simd::And(within, in_range), bits);
    met |= unsigned{bits[0]} << first;
  }
  return met;
}
#endif

}  // namespace sdl
