#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/math/box.h"

namespace sdl {

class Arena;

/// Eight children, their boxes stored by coordinate so that one SIMD step tests them all. The boxes are
/// relative to the tree's centre and rounded outwards; an unused slot has an empty one.
struct alignas(32) BvhNode {
  static constexpr int width = 8;

  /// A node's index, or a run of items.
  struct Child {
    static constexpr int count_bits = 4;
    std::uint32_t bits;

    SDL_KERNEL static Child node(std::uint32_t index) { return {index << count_bits}; }
    SDL_KERNEL static Child leaf(std::uint32_t first, std::uint32_t count) {
      return {first << count_bits | count};
    }
    SDL_KERNEL std::uint32_t index() const { return bits >> count_bits; }
    /// Zero for a node.
    SDL_KERNEL std::uint32_t count() const { return bits & ((1U << count_bits) - 1); }
    /// Only a ray with NaN in it meets such a slot's empty box. To follow it would lead back to the root.
    SDL_KERNEL bool is_unused() const { return bits == 0; }
  };

  float sides[6][width];  ///< Low x, y and z, then high x, y and z.
  Child children[width];

  SDL_KERNEL Box3 box(int slot, const Vec3& tree_centre) const {
    const auto corner = [&](int first) {
      return tree_centre + Vec3(sides[first][slot], sides[first + 1][slot], sides[first + 2][slot]);
    };
    return {corner(0), corner(3)};
  }
};

/// A tree over items that it knows only by number. With too few items to be worth a node, it has none.
struct Bvh {
  Box3 bounds;
  const BvhNode* nodes = nullptr;
  std::uint32_t item_count = 0;
};

struct BvhOptions {
  int leaf_size = 1;  ///< The most items in a leaf; up to 15.
};

struct BuiltBvh {
  Bvh tree;
  /// The tree's item i is the caller's item `order[i]`. Callers store their items in this order.
  std::vector<std::uint32_t> order;
};

/// Builds by the surface area heuristic, on all threads. `box_of` must give non-empty boxes, and is called
/// twice for each item. Rays may miss items that lie beyond the range of single precision.
BuiltBvh build_bvh(Arena& arena, std::size_t count, const std::function<Box3(std::size_t)>& box_of,
                   BvhOptions options = {});

template <class Item>
std::vector<Item> in_tree_order(const std::vector<Item>& items, std::span<const std::uint32_t> order) {
  std::vector<Item> sorted;
  sorted.reserve(order.size());
  for (const std::uint32_t index : order) sorted.push_back(items[index]);
  return sorted;
}

}  // namespace sdl
