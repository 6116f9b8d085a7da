#pragma once

#include "core/packet.h"
#include "geometry/bvh/traverse.h"

namespace sdl {

/// Takes rays that have spread apart through a tree, with no branch that depends on one ray. While many go
/// together, each node sorts them among its children, and each leaf gets all of its rays at once. The others
/// then take turns, a node each, so that none waits for memory.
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

  /// A leaf for each of some lanes.
  struct LoneLeaves {
    LaneList lanes;
    Packet<BvhNode::Child> leaves;  ///< By lane.

    /// Calls `use(first, count, lane)`.
    template <class Use>
    void for_each(Use use) const {
      for (const int lane : lanes) use(leaves[lane].index(), leaves[lane].count(), lane);
    }
  };

  /// Calls `leaf(first, count, lanes)` for each run of items that several rays meet together, and
  /// `lone(LoneLeaves)` for the others, roughly front to back.
  template <class Leaf, class Lone>
  void for_each_leaf(Leaf leaf, Lone lone) {
    if (entering_.empty()) return;
    fill(heights_, packet_size, 0);
    descend(BvhNode::Child::node(0), entering_, 0, leaf, lone);
    take_turns(entering_, lone);
  }

 private:
  /// Each level takes 3 KiB of stack.
  static constexpr int deepest = 12;
  static constexpr int fewest_rays = 5;
  /// What a ray may put off while it goes with others.
  static constexpr int most_put_off = 24;
  static constexpr int stack_size = 72;

  /// What some rays meet of a node's children.
  struct Meetings {
    alignas(32) float entries[packet_size][BvhNode::width];
    alignas(32) std::uint8_t slots_met[96];
    int order[BvhNode::width];  ///< The slots that any ray meets, the nearest first.
    int count;
  };

  void prefetch(BvhNode::Child child) const { sdl::prefetch(child, nodes_, items_, item_size_); }

  void test(const BvhNode& node, const LaneList& lanes, Meetings& found) const;
  /// Those that meet a slot's box before their ends.
  void select(const Meetings& found, int slot, const LaneList& lanes, LaneList& chosen) const;
  float reach_of(int lane) const { return static_cast<float>(std::min(ends_[lane] - starts_[lane], 3e38)); }

  template <class Leaf, class Lone>
  void descend(BvhNode::Child from, const LaneList& lanes, int depth, Leaf& leaf, Lone& lone) {
    if (lanes.size() < fewest_rays || depth == deepest) {
      for (const int lane : lanes) {
        if (heights_[lane] == most_put_off) take_turns(LaneList::only(lane), lone);
        waiting_[lane].children[heights_[lane]] = from.bits;
        waiting_[lane].entries[heights_.values[lane]++] = 0;
      }
      return;
    }
    const BvhNode& node = nodes_[from.index()];
    Meetings found;
    test(node, lanes, found);
    for (const int slot : std::span(found.order, found.count)) prefetch(node.children[slot]);
    for (const int slot : std::span(found.order, found.count)) {
      LaneList chosen;
      const BvhNode::Child child = node.children[slot];
      select(found, slot, lanes, chosen);
      if (chosen.empty()) continue;
      child.count() == 0 ? descend(child, chosen, depth + 1, leaf, lone)
                         : leaf(child.index(), child.count(), chosen);
    }
  }

  template <class Lone>
  [[gnu::noinline]] void take_turns(const LaneList& lanes, Lone& lone) {
    LaneList going;
    for (const int lane : lanes) {
      going.add_if(heights_[lane] > 0, lane);
      std::reverse(waiting_[lane].children, waiting_[lane].children + heights_[lane]);
    }
    while (!going.empty()) {
      LoneLeaves reached;
      LaneList crowded;
      take_turn(going, reached, crowded);
      if (!reached.lanes.empty()) lone(reached);
      for (const int lane : crowded) walk_alone(reached.leaves[lane], lane, lone);
    }
  }

  /// Takes the next child of each ray, which goes in `reached.leaves`, and leaves in `going` those that have
  /// more. `crowded` gets those that have no room for a node's children.
  void take_turn(LaneList& going, LoneLeaves& reached, LaneList& crowded);

  template <class Lone>
  [[gnu::noinline]] void walk_alone(BvhNode::Child from, int lane, Lone& lone) const {
    Interval range{starts_[lane], ends_[lane]};
    LoneLeaves one{LaneList::only(lane)};
    const auto leaf = [&](std::uint32_t first, std::uint32_t count) {
      one.leaves.set(lane, BvhNode::Child::leaf(first, count));
      lone(one);
      range.to = ends_[lane];
    };
    for_each_leaf_on_ray(tree_, {origins_[lane], directions_[lane]}, range, leaf, from.index());
  }

  /// The children that a ray has still to visit, and where it enters them.
  struct Stack {
    std::uint32_t children[stack_size];
    float entries[stack_size];
  };

  const Bvh& tree_;
  const Packet<Vec3>& origins_;
  const Packet<Vec3>& directions_;
  const BvhNode* nodes_;
  const char* items_ = reinterpret_cast<const char*>(nodes_);
  std::size_t item_size_ = 0;
  const Packet<double>& ends_;
  // As in a `NodeRay`.
  Packet<Vec3f> scales_;
  Packet<Vec3f> shifts_;
  Packet<double> starts_;
  LaneList entering_;
  Packet<int> heights_;
  Stack waiting_[packet_size];
};

}  // namespace sdl
