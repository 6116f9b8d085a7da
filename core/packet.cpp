#include "core/packet.h"

#include <hwy/highway.h>

#include <cstring>

#include "core/math/exponential.h"

namespace sdl {

namespace {

namespace simd = hwy::HWY_NAMESPACE;

/// The least and the greatest in each place of a row. The compiler's own vectors pass over NaN for nothing.
class RowExtent {
 public:
  [[gnu::always_inline]] void add(const double* values, int first, int count) {
    Row next;
    std::memcpy(&next, values + first, sizeof next);
    if (first + width > count) {
      Row places;
      for (int i = 0; i < width; ++i) places[i] = i;
      next = places < count - first ? next : Row{} + values[first];
    }
    low_ = next < low_ ? next : low_;
    high_ = next > high_ ? next : high_;
  }

  [[gnu::always_inline]] Interval whole() const {
    const auto load = [](const Row& row) {
      return simd::LoadU(Tag(), reinterpret_cast<const double*>(&row));
    };
    return {simd::GetLane(simd::MinOfLanes(Tag(), load(low_))),
            simd::GetLane(simd::MaxOfLanes(Tag(), load(high_)))};
  }

  using Tag = simd::CappedTag<double, lane_row>;
  static constexpr int width = simd::MaxLanes(Tag());

 private:
  using Row = double __attribute__((vector_size(8 * width)));

  Row low_ = Row{} + infinity;
  Row high_ = Row{} - infinity;
};

}  // namespace

Interval extent_of(const Packet<double>& values, int count) {
  RowExtent extent;
  for (int first = 0; first < count; first += RowExtent::width) extent.add(values.values, first, count);
  return extent.whole();
}

template <>
LaneList LaneList::flagged(int count, const Packet<int>& flags) {
  LaneList list;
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
  RowExtent across, up, ahead;
  for (int first = 0; first < count; first += RowExtent::width) {
    across.add(points.x.values, first, count);
    up.add(points.y.values, first, count);
    ahead.add(points.z.values, first, count);
  }
  const Interval x = across.whole(), y = up.whole(), z = ahead.whole();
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
