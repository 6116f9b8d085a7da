#pragma once

#include "core/packet.h"
#include "geometry/bvh/bvh.h"

namespace sdl {

/// Takes rays that have spread apart through a tree together. Each node sorts the rays that reach it among
/// its children, with no branch that depends on one ray, and each leaf gets all of its rays at once.
class RayStream {
 public:
  /// `ends` may shrink meanwhile. The tree must have nodes.
  RayStream(const Bvh& tree, const Packet<Vec3>& origins, const Packet<Vec3>& directions,
            const Packet<double>& starts, const Packet<double>& ends, int count);

  /// Says where the leaves' data lies, so that it is fetched ahead.
  RayStream& with_items(const void* items, std::size_t size) {
    items_ = static_cast<const char*>(items);
    item_size_ = size;
    return *this;
  }

  /// Calls `leaf(first, count, lanes)` for each run of items that some rays meet, roughly front to back. Rays
  /// too few to go on together are handed to `alone(node, lane)`.
  template <class Leaf, class Alone>
  void for_each_leaf(Leaf leaf, Alone alone) {
    if (!entering_.empty()) descend(0, entering_, 0, leaf, alone);
  }

 private:
  /// Each level takes 3 KiB of stack.
  static constexpr int deepest = 12;
  static constexpr int fewest_rays = 2;

  /// What some rays meet of a node's children.
  struct Meetings {
    alignas(32) float entries[packet_size][BvhNode::width];
    alignas(32) std::uint8_t slots_met[96];
    int order[BvhNode::width];  ///< The slots that any ray meets, the nearest first.
    int count;
  };

  /// Scattered rays in a large tree wait mostly for memory.
  void prefetch(BvhNode::Child child) const {
    const char* const start = child.count() == 0 ? reinterpret_cast<const char*>(nodes_ + child.index())
                                                 : items_ + item_size_ * child.index();
    for (int line = 0; line < 5; ++line) __builtin_prefetch(start + 64 * line);
  }

  void test(const BvhNode& node, const LaneList& lanes, Meetings& found) const;
  /// Those that meet a slot's box before their ends.
  void select(const Meetings& found, int slot, const LaneList& lanes, LaneList& chosen) const;

  template <class Leaf, class Alone>
  void descend(std::uint32_t index, const LaneList& lanes, int depth, Leaf& leaf, Alone& alone) {
    if (lanes.size() < fewest_rays || depth == deepest) {
      for (const int lane : lanes) alone(index, lane);
      return;
    }
    const BvhNode& node = nodes_[index];
    Meetings found;
    test(node, lanes, found);
    for (const int slot : std::span(found.order, found.count)) prefetch(node.children[slot]);
    for (const int slot : std::span(found.order, found.count)) {
      LaneList chosen;
      select(found, slot, lanes, chosen);
      if (chosen.empty()) continue;
      const BvhNode::Child child = node.children[slot];
      child.count() == 0 ? descend(child.index(), chosen, depth + 1, leaf, alone)
                         : leaf(child.index(), child.count(), chosen);
    }
  }

  const BvhNode* nodes_;
  const char* items_ = reinterpret_cast<const char*>(nodes_);
  std::size_t item_size_ = 0;
  const Packet<double>& ends_;
  // As in a `NodeRay`.
  Packet<Vec3f> scales_;
  Packet<Vec3f> shifts_;
  Packet<double> starts_;
  LaneList entering_;
};

}  // namespace sdl
