#pragma once

#include <span>
#include <vector>

#include "core/math/bezier.h"

namespace sdl {

class Arena;

struct Box2 {
  Vec2 min{infinity};
  Vec2 max{-infinity};

  SDL_KERNEL static Box2 between(const Vec2& a, const Vec2& b) { return {glm::min(a, b), glm::max(a, b)}; }
  SDL_KERNEL Box2 joined(const Box2& other) const {
    return {glm::min(min, other.min), glm::max(max, other.max)};
  }
  SDL_KERNEL bool meets(const Box2& other) const {
    return (min.x <= other.max.x) & (max.x >= other.min.x) & (min.y <= other.max.y) & (max.y >= other.min.y);
  }
};

/// Curves in a plane, and the region that they enclose: a glyph, a prism's section or a lathe's profile.
struct Outline {
  /// A part of a curve along which neither coordinate turns back, so that its ends span its box.
  struct Piece {
    Cubic<Vec2> curve;
    Vec2f share;  ///< Where it starts and ends among all the curves, which together run from 0 to 1.
    bool straight;
    std::int8_t outside = 0;  ///< 1 on its right, -1 on its left, or 0 if that may change along it.

    /// Calls `action` with the curve in its lowest degree.
    template <class Action>
    SDL_KERNEL auto with_curve(Action&& action) const {
      return straight ? action(curve.chord()) : action(curve);
    }

    /// The parameter at a height, or that of the nearer end.
    SDL_LARGE_KERNEL double parameter_at_height(double y) const;
  };

  /// A binary tree in depth-first order. A node is followed by its 2·`piece_count` − 2 descendants.
  struct Node {
    Box2 box;
    std::uint32_t first_piece;
    std::uint32_t piece_count;
  };

  enum class Fill : std::uint8_t { EvenOdd, NonZero };

  struct Options {
    Fill fill = Fill::EvenOdd;
    bool mirror_negative_x = false;  ///< For a profile, where x is a radius.
  };

  std::span<const Piece> pieces;
  std::span<const Node> nodes;
  Fill fill = Fill::EvenOdd;

  static Outline of(Arena& arena, std::span<const Cubic<Vec2>> curves, Options options);

  SDL_KERNEL Box2 bounds() const { return nodes.empty() ? Box2{} : nodes[0].box; }

  /// Decided by the curves that pass to the right of the point.
  SDL_LARGE_KERNEL bool contains(const Vec2& point) const;

  /// Points out of the region, and may have any length.
  SDL_KERNEL Vec2 normal_at(std::uint32_t piece, double u) const;

  /// Calls `visit(index)` for each piece whose box, like all the boxes around it, is `wanted`.
  template <class Wanted, class Visit>
  SDL_KERNEL void for_each_piece(Wanted&& wanted, Visit&& visit) const {
    const Node* const end = nodes.data() + nodes.size();
    for (const Node* node = nodes.data(); node < end; ++node) {
      if (!wanted(node->box)) {
        node += 2 * node->piece_count - 2;
      } else if (node->piece_count == 1) {
        visit(node->first_piece);
      }
    }
  }
};

}  // namespace sdl
