#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/math/box.h"
#include "core/packet.h"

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

  /// Nothing if the choice comes to lights that are all behind the receiver. `number` is stretched, as by
  /// `decide`.
  SDL_KERNEL std::optional<Choice> choose(const ReferencePoint& receiver, double& number) const;
  /// The same for each lane. A chance of 0 stands for nothing.
  void choose(const Packet<Vec3>& points, const Packet<Vec3>& facings, int count, Packet<double>& numbers,
              Choice* choices) const;
  SDL_KERNEL double chance_of(const ReferencePoint& receiver, std::uint32_t index) const;

  /// For the copy on a GPU.
  void for_each_member(auto&& visit) const { visit(nodes_); }

 private:
  static constexpr int width = 8;

  /// Its children side by side, in units of its own size and relative to its centre.
  struct Node {
    Vec3 centre;
    double scale;
    float centres[3][width];
    float reaches[3][width];
    float intensities[width];       ///< 0 for a slot that is not used.
    std::uint32_t ends[width];      ///< The index after each child's last light.
    std::uint32_t children[width];  ///< 0 for a single light.

    /// Sets each child's importance, and returns their sum.
    SDL_KERNEL float weigh(const ReferencePoint& receiver, float* importances) const;
  };

  static std::uint32_t build(std::span<Item> items, std::uint32_t first, int depth, std::vector<Node>& nodes);

  template <class Pick>
  SDL_KERNEL std::optional<Choice> descend(const ReferencePoint& receiver, Pick pick) const;

  std::span<const Node> nodes_;
};

}  // namespace sdl::path
