#include "geometry/bvh/ray_stream.h"

#include <hwy/highway.h>

#include <bit>
#include <cstring>

namespace sdl {
namespace {

namespace simd = hwy::HWY_NAMESPACE;
using SlotTag = simd::CappedTag<float, BvhNode::width>;
using Slots = simd::Vec<SlotTag>;

/// As many of a node's boxes as one register holds.
class SlotBoxes {
 public:
  SlotBoxes(const BvhNode& node, std::size_t first) {
#pragma GCC unroll 6
    for (int side = 0; side < 6; ++side) sides_[side] = simd::Load(SlotTag(), node.sides[side] + first);
    // An unused slot's box is inside out.
    earliest_ = simd::IfThenZeroElse(sides_[0] <= sides_[3], never());
  }

  static Slots never() { return simd::Set(SlotTag(), std::numeric_limits<float>::infinity()); }

  /// Where a ray enters each before `reach`, or never.
  Slots entries(const Vec3f& scale, const Vec3f& shift, float reach) const {
    Slots entry = earliest_, exit = simd::Set(SlotTag(), reach);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      const Slots scales = simd::Set(SlotTag(), scale[axis]), shifts = simd::Set(SlotTag(), shift[axis]);
      const Slots to_low = simd::MulAdd(sides_[axis], scales, shifts),
                  to_high = simd::MulAdd(sides_[axis + 3], scales, shifts);
      entry = simd::Max(simd::Min(to_low, to_high), entry);
      exit = simd::Min(simd::Max(to_low, to_high), exit);
    }
    return simd::IfThenElse(entry <= exit, entry, never());
  }

 private:
  Slots sides_[6];
  Slots earliest_;
};

}  // namespace

[[gnu::flatten]] RayStream::RayStream(const Bvh& tree, const Packet<Vec3>& origins,
                                      const Packet<Vec3>& directions, const Packet<double>& starts,
                                      const Packet<double>& ends, int count)
    : tree_(tree), origins_(origins), directions_(directions), nodes_(tree.nodes), ends_(ends) {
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
  const SlotTag slots;
  std::memset(found.slots_met, 0, sizeof found.slots_met);
  alignas(32) float nearest[BvhNode::width];
  for (std::size_t first = 0; first < BvhNode::width; first += simd::Lanes(slots)) {
    const SlotBoxes boxes(node, first);
    auto least = SlotBoxes::never();
    for (int i = 0; i < lanes.size(); ++i) {
      const Slots entry = boxes.entries(scales_[lanes[i]], shifts_[lanes[i]], 3e38F);
      const auto met = entry < SlotBoxes::never();
      simd::Store(entry, slots, found.entries[i] + first);
      least = simd::Min(least, entry);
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

[[gnu::flatten]] void RayStream::take_turn(LaneList& going, LoneLeaves& reached, LaneList& crowded) {
  const SlotTag slots;
  const simd::RebindToUnsigned<SlotTag> whole;
  LaneList at_nodes;
  Packet<float> reaches;
  for (const int lane : going) {
    const int top = --heights_.values[lane];
    const BvhNode::Child child{waiting_[lane].children[top]};
    const float reach = reach_of(lane);
    const bool is_reached = waiting_[lane].entries[top] <= reach;
    const bool is_leaf = child.count() > 0, has_room = top + BvhNode::width < stack_size;
    reached.leaves.set(lane, child);
    reaches.set(lane, reach);
    heights_.set(lane, reach < 0 ? 0 : top);
    at_nodes.add_if(is_reached & !is_leaf & has_room, lane);
    reached.lanes.add_if(is_reached & is_leaf, lane);
    if (!has_room && is_reached && !is_leaf) crowded.add(lane);
    prefetch(child);
  }
  for (const int lane : at_nodes) {
    const BvhNode& node = nodes_[reached.leaves[lane].index()];
    // The lowest bits of an entry give way to its slot, so that no two are the same.
    constexpr std::uint32_t missed = 0x7f800000;
    alignas(32) std::uint32_t keys[BvhNode::width];
    auto least = simd::Set(whole, missed);
    for (std::size_t first = 0; first < BvhNode::width; first += simd::Lanes(slots)) {
      const Slots entries = SlotBoxes(node, first).entries(scales_[lane], shifts_[lane], reaches[lane]);
      const auto own =
          (simd::BitCast(whole, entries) & simd::Set(whole, 0x7ffffff8)) | simd::Iota(whole, first);
      simd::Store(own, whole, keys + first);
      least = simd::Min(least, own);
    }
    const std::uint32_t nearest = simd::GetLane(simd::MinOfLanes(whole, least));
    Stack& stack = waiting_[lane];
    int height = heights_[lane];
    for (std::size_t first = 0; first < BvhNode::width; first += simd::Lanes(slots)) {
      const auto own = simd::Load(whole, keys + first);
      const auto entries = simd::BitCast(slots, own & simd::Set(whole, ~7U));
      const auto others = simd::AndNot(own == simd::Set(whole, nearest),
                                       simd::RebindMask(whole, entries < SlotBoxes::never()));
      simd::StoreU(simd::Compress(simd::LoadU(whole, &node.children[first].bits), others), whole,
                   stack.children + height);
      simd::StoreU(simd::Compress(entries, simd::RebindMask(slots, others)), slots, stack.entries + height);
      height += static_cast<int>(simd::CountTrue(whole, others));
    }
    stack.children[height] = node.children[nearest & 7].bits;
    stack.entries[height] = 0;
    heights_.set(lane, height + static_cast<int>(nearest < missed));
  }
  going.keep_if([&](int lane) { return heights_[lane] > 0; });
}

}  // namespace sdl
