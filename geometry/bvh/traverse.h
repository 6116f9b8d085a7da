#pragma once

#include <bit>

#include "core/math/bits.h"
#include "geometry/bvh/bvh.h"
#include "geometry/bvh/node_test.h"

namespace sdl {

/// The builder keeps trees shallow enough for this.
inline constexpr int bvh_stack_size = 512;

/// Sorting a node's children costs a shadow ray more than it saves.
enum class LeafOrder { FrontToBack, Any };

/// A child, below the bits of its distance. That is not negative, so the whole number sorts as it does.
struct PendingChild {
  std::uint64_t bits;

  SDL_KERNEL static PendingChild at(float entry, BvhNode::Child child) {
    return {std::uint64_t{std::bit_cast<std::uint32_t>(entry)} << 32 | child.bits};
  }
  SDL_KERNEL float entry() const { return std::bit_cast<float>(static_cast<std::uint32_t>(bits >> 32)); }
  SDL_KERNEL BvhNode::Child child() const { return {static_cast<std::uint32_t>(bits)}; }

  /// Without a branch, which scattered rays would make a coin toss: diffuse bounces gain a tenth.
  SDL_KERNEL static void put_in_order(PendingChild& farther, PendingChild& nearer) {
    const std::uint64_t change =
        (farther.bits ^ nearer.bits) & -static_cast<std::uint64_t>(farther.bits < nearer.bits);
    farther.bits ^= change;
    nearer.bits ^= change;
  }
};

/// In a large tree, rays wait mostly for memory.
inline void prefetch(BvhNode::Child child, const BvhNode* nodes, const void* items, std::size_t item_size) {
  const bool is_node = child.count() == 0;
  const char* const start = static_cast<const char*>(is_node ? nodes : items) +
                            (is_node ? sizeof(BvhNode) : item_size) * child.index();
#pragma GCC unroll 4
  for (int line = 0; line < 4; ++line) __builtin_prefetch(start + 64 * line);
}

/// Calls `leaf(first, count)` for each run of items whose box the ray meets within `range`, roughly front to
/// back. `range` may shrink meanwhile, as a sink's does. Only what lies below the node `root` is visited.
template <LeafOrder order = LeafOrder::FrontToBack, class Leaf>
SDL_KERNEL void for_each_leaf_on_ray(const Bvh& tree, const Ray& ray, const Interval& range, Leaf&& leaf,
                                     std::uint32_t root = 0) {
  if (tree.nodes == nullptr) {
    if (tree.item_count > 0) leaf(0U, tree.item_count);
    return;
  }
  NodeRay node_ray;
  if (!node_ray.aim(tree.bounds, ray, range)) return;

  const BvhNode* const nodes = tree.nodes;
  PendingChild stack[bvh_stack_size];
  PendingChild* top = stack;
  BvhNode::Child current = BvhNode::Child::node(root);
  float reach = node_ray.reach(range.to);
  for (;;) {
    if (current.count() == 0) {
      const BvhNode& node = nodes[current.index()];
      alignas(32) float entries[BvhNode::width];
      unsigned met = children_met(node, node_ray, reach, entries);
      if (met != 0) {
        const auto pending = [&](unsigned slots) {
          const int slot = lowest_bit(slots);
          return PendingChild::at(entries[slot], node.children[slot]);
        };
        current = node.children[lowest_bit(met)];
        if (unsigned others = met & (met - 1); others != 0) {
          // Keep the nearest child in hand, and push the others in order, the farthest first.
          PendingChild nearest = pending(met);
          for (PendingChild* const base = top; others != 0; others &= others - 1) {
            PendingChild other = pending(others);
            if constexpr (order == LeafOrder::FrontToBack) {
              PendingChild::put_in_order(other, nearest);
              for (PendingChild* place = base; place < top; ++place)
                PendingChild::put_in_order(*place, other);
            }
            *top++ = other;
          }
          current = nearest.child();
        }
        if (current.is_unused()) return;
        continue;
      }
    } else {
      leaf(current.index(), current.count());
      reach = node_ray.reach(range.to);
      if (reach < 0) return;
    }
    do {
      if (top == stack) return;
    } while ((--top)->entry() > reach);
    current = top->child();
    if (current.is_unused()) return;
  }
}

/// Calls `leaf(first, count)` for each run of items that `choose(node)` leads to, until one returns true.
template <class Choose, class Leaf>
SDL_KERNEL bool any_leaf_where(const Bvh& tree, Choose&& choose, Leaf&& leaf) {
  if (tree.nodes == nullptr) return tree.item_count > 0 && leaf(0U, tree.item_count);
  std::uint32_t stack[bvh_stack_size];
  int size = 0;
  stack[size++] = 0;
  while (size > 0) {
    const BvhNode& node = tree.nodes[stack[--size]];
    for (unsigned held = choose(node); held != 0; held &= held - 1) {
      const BvhNode::Child child = node.children[lowest_bit(held)];
      if (child.is_unused()) return false;
      if (child.count() == 0) {
        stack[size++] = child.index();
      } else if (leaf(child.index(), child.count())) {
        return true;
      }
    }
  }
  return false;
}

/// The same, for the runs whose box holds a point.
template <class Leaf>
SDL_KERNEL bool any_leaf_at(const Bvh& tree, const Vec3& point, Leaf&& leaf) {
  const Vec3f local(point - tree.bounds.centre());
  return any_leaf_where(
      tree, [&](const BvhNode& node) { return children_meeting(node, local, local); }, leaf);
}

}  // namespace sdl
