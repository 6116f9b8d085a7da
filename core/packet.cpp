#include "core/packet.h"

#include <hwy/highway.h>
#include "core/math/exponential.h"

namespace sdl {

Interval extent_of(const Packet<double>& values, int count) {
  namespace simd = hwy::HWY_NAMESPACE;
  const simd::CappedTag<double, lane_row> lanes;
  auto low = simd::Set(lanes, infinity);
  auto high = simd::Set(lanes, -infinity);
  for (int first = 0; first < count; first += static_cast<int>(simd::Lanes(lanes))) {
    const auto next = simd::LoadU(lanes, values.values + first);
    // Keeping the test for NaN out of the running values lets the turns overlap.
    const auto counts = simd::And(simd::Eq(next, next), simd::FirstN(lanes, count - first));
    low = simd::Min(low, simd::IfThenElse(counts, next, simd::Set(lanes, infinity)));
    high = simd::Max(high, simd::IfThenElse(counts, next, simd::Set(lanes, -infinity)));
  }
  return {simd::GetLane(simd::MinOfLanes(lanes, low)), simd::GetLane(simd::MaxOfLanes(lanes, high))};
}

template <>
LaneList LaneList::flagged(int count, const Packet<int>& flags) {
  LaneList list;
  namespace simd = hwy::HWY_NAMESPACE;
  const simd::CappedTag<int, lane_row> row;
  int size = 0;
  for (int first = 0; first < count; first += static_cast<int>(simd::Lanes(row))) {
    const auto lanes = simd::Iota(row, first);
    const auto raised =
        simd::And(simd::Load(row, flags.values + first) != simd::Zero(row), lanes < simd::Set(row, count));
    simd::StoreU(simd::Compress(lanes, raised), row, list.lanes_.values + size);
    size += static_cast<int>(simd::CountTrue(row, raised));
  }
  list.size_ = size;
  return list;
}

int keep_below(float limit, float* keys, std::uint32_t* values, int count) {
  namespace simd = hwy::HWY_NAMESPACE;
  const simd::CappedTag<float, lane_row> row;
  const simd::RebindToUnsigned<decltype(row)> whole;
  int kept = 0;
  for (int first = 0; first < count; first += static_cast<int>(simd::Lanes(row))) {
    const auto some = simd::LoadU(row, keys + first);
    const auto below = simd::And(some < simd::Set(row, limit), simd::FirstN(row, count - first));
    simd::StoreU(simd::Compress(simd::LoadU(whole, values + first), simd::RebindMask(whole, below)), whole,
                 values + kept);
    simd::StoreU(simd::Compress(some, below), row, keys + kept);
    kept += static_cast<int>(simd::CountTrue(row, below));
  }
  return kept;
}

Box3 box_around(const Packet<Vec3>& points, int count) {
  const Interval x = extent_of(points.x, count);
  const Interval y = extent_of(points.y, count);
  const Interval z = extent_of(points.z, count);
  return {{x.from, y.from, z.from}, {x.to, y.to, z.to}};
}

[[gnu::flatten]] void raise(Packet<float>& bases, int count, float exponent) {
  if (!is_small_whole(exponent)) {
    return compute(bases, count,
                   [&, exponent](int lane) { return static_cast<float>(lane_pow(bases[lane], exponent)); });
  }
  auto bits = static_cast<int>(exponent);
  Packet<double> factors;
  Packet<double> products;
  for_each_lane(count, [&, odd = bits % 2 == 1](int lane) {
    factors.set(lane, bases[lane]);
    products.set(lane, odd || bases[lane] == 0 ? bases[lane] : 1);
  });
  while ((bits >>= 1) != 0) {
    compute(factors, count, [&](int lane) { return square(factors[lane]); });
    if ((bits & 1) != 0) compute(products, count, [&](int lane) { return products[lane] * factors[lane]; });
  }
  compute(bases, count, [&](int lane) { return static_cast<float>(products[lane]); });
}

}  // namespace sdl
