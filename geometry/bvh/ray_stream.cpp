#include "geometry/bvh/ray_stream.h"

#include <hwy/highway.h>

#include <bit>
#include <cstring>

namespace sdl {

[[gnu::flatten]] RayStream::RayStream(const Bvh& tree, const Packet<Vec3>& origins,
                                      const Packet<Vec3>& directions, const Packet<double>& starts,
                                      const Packet<double>& ends, int count)
    : nodes_(tree.nodes), ends_(ends) {
  entering_ = LaneList::where(count, [&, bounds = tree.bounds, centre = tree.bounds.centre()](int lane) {
    const auto slope = [](double direction) {
      const double steep = 1 / direction;
      const double capped = steep < 1e18 ? steep : 1e18;
      return capped > -1e18 ? capped : -1e18;
    };
    const Vec3 direction = directions[lane];
    const Vec3 slopes{slope(direction.x), slope(direction.y), slope(direction.z)};
    const Interval inside = bounds.clip(origins[lane], slopes, {starts[lane], ends[lane]});
    starts_.set(lane, inside.from);
    scales_.set(lane, slopes);
    shifts_.set(lane, (centre - origins[lane] - inside.from * direction) * slopes);
    return !inside.empty();
  });
}

[[gnu::flatten]] void RayStream::test(const BvhNode& node, const LaneList& lanes, Meetings& found) const {
  namespace simd = hwy::HWY_NAMESPACE;
  const simd::CappedTag<float, BvhNode::width> slots;
  std::memset(found.slots_met, 0, sizeof found.slots_met);
  alignas(32) float nearest[BvhNode::width];
  const auto never = simd::Set(slots, std::numeric_limits<float>::infinity());
  for (std::size_t first = 0; first < BvhNode::width; first += simd::Lanes(slots)) {
    const auto side = [&](int number) { return simd::Load(slots, node.sides[number] + first); };
    const auto low_x = side(0), low_y = side(1), low_z = side(2), high_x = side(3), high_y = side(4),
               high_z = side(5);
    // An unused slot's box is inside out.
    const auto earliest = simd::IfThenZeroElse(low_x <= high_x, never);
    auto least = never;
    for (int i = 0; i < lanes.size(); ++i) {
      const int lane = lanes[i];
      auto entry = earliest;
      auto exit = simd::Set(slots, 3e38F);
      const auto narrow = [&](auto low, auto high, float scale, float shift) {
        const auto to_low = simd::MulAdd(low, simd::Set(slots, scale), simd::Set(slots, shift));
        const auto to_high = simd::MulAdd(high, simd::Set(slots, scale), simd::Set(slots, shift));
        entry = simd::Max(simd::Min(to_low, to_high), entry);
        exit = simd::Min(simd::Max(to_low, to_high), exit);
      };
      narrow(low_x, high_x, scales_.x[lane], shifts_.x[lane]);
      narrow(low_y, high_y, scales_.y[lane], shifts_.y[lane]);
      narrow(low_z, high_z, scales_.z[lane], shifts_.z[lane]);
      const auto met = entry <= exit;
      simd::Store(entry, slots, found.entries[i] + first);
      least = simd::Min(least, simd::IfThenElse(met, entry, never));
      std::uint8_t bits[8];
      simd::StoreMaskBits(slots, met, bits);
      found.slots_met[i] |= bits[0] << first;
    }
    simd::Store(least, slots, nearest + first);
  }
  // A slot's place is how many are nearer, which needs no branch.
  found.count = 0;
  std::int32_t keys[BvhNode::width];
  for_each_lane(BvhNode::width,
                [&](int slot) { keys[slot] = (std::bit_cast<std::int32_t>(nearest[slot]) & ~7) | slot; });
#pragma GCC unroll 8
  for (int slot = 0; slot < BvhNode::width; ++slot) {
    found.order[count_lanes(BvhNode::width, [&](int other) { return keys[other] < keys[slot]; })] = slot;
    found.count += static_cast<int>(nearest[slot] < std::numeric_limits<float>::infinity());
  }
}

[[gnu::flatten]] void RayStream::select(const Meetings& found, int slot, const LaneList& lanes,
                                        LaneList& chosen) const {
  namespace simd = hwy::HWY_NAMESPACE;
  const simd::CappedTag<std::uint8_t, 32> bytes;
  const auto bit = simd::Set(bytes, static_cast<std::uint8_t>(1 << slot));
  for (int first = 0; first < lanes.size(); first += static_cast<int>(simd::Lanes(bytes))) {
    std::uint8_t mask[8] = {};
    simd::StoreMaskBits(bytes, simd::TestBit(simd::Load(bytes, found.slots_met + first), bit), mask);
    for (auto left = std::bit_cast<std::uint64_t>(mask); left != 0; left &= left - 1) {
      const int i = first + std::countr_zero(left);
      const int lane = lanes[i];
      chosen.add_if(found.entries[i][slot] <= static_cast<float>(ends_[lane] - starts_[lane]), lane);
    }
  }
}

}  // namespace sdl
