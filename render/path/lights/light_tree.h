#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/math/box.h"

namespace sdl {
class Arena;
}

namespace sdl::path {

/// A point that asks for light.
struct ReferencePoint {
  Vec3 point;
  Vec3 facing;  ///< Only light from this side counts; zero for all sides.
};

/// Chooses one of many lights, each about as often as it deserves from where the receiver is, in a time that
/// grows with the logarithm of their number.
class LightTree {
 public:
  struct Item {
    Box3 box;
    double intensity;  ///< Positive.
    std::uint32_t id;
  };

  struct Choice {
    std::uint32_t index;
    double chance;
  };

  LightTree() = default;
  /// Reorders the items. The tree knows them by their new indexes.
  LightTree(Arena& arena, std::span<Item> items);

  /// Nothing if the choice comes to lights that are all behind the receiver.
  SDL_KERNEL std::optional<Choice> choose(const ReferencePoint& receiver, double number) const;
  SDL_KERNEL double chance_of(const ReferencePoint& receiver, std::uint32_t index) const;

  /// For the copy on a GPU.
  void for_each_member(auto&& visit) const { visit(nodes_); }

 private:
  /// The first child follows its parent, and the second follows the first's 2·`first_count` - 1 nodes.
  struct Node {
    Vec3 centre;
    Vec3 reach;
    double intensity;
    std::uint32_t first_count;  ///< Zero in a leaf.

    SDL_KERNEL double importance(const ReferencePoint& receiver) const;
  };

  static void build(std::span<Item> items, int depth, std::vector<Node>& nodes);

  template <class TakesFirst>
  SDL_KERNEL std::optional<Choice> descend(const ReferencePoint& receiver, TakesFirst takes_first) const;

  std::span<const Node> nodes_;
};

}  // namespace sdl::path
