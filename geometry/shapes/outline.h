#pragma once

#include <span>
#include <vector>

#include "core/math/bezier.h"
#include "core/math/bits.h"
#include "core/math/box.h"
#include "core/packet.h"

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

/// It passes over NaN.
inline Box2 box_around(const Packet<Vec2>& points, int count) {
  const Interval x = extent_of(points.x, count);
  const Interval y = extent_of(points.y, count);
  return {{x.from, y.from}, {x.to, y.to}};
}

/// Curves in a plane, and the region that they enclose: a glyph, a prism's section or a lathe's profile.
struct Outline {
  /// A part of a curve along which neither coordinate turns back, so that its ends span its box.
  struct Piece {
    Cubic<Vec2> curve;
    Vec2f share;          ///< Where it starts and ends among all the curves, which together run from 0 to 1.
    std::uint8_t degree;  ///< The lowest in which the curve can be written.
    std::int8_t outside = 0;  ///< 1 on its right, -1 on its left, or 0 if that may change along it.

    /// Calls `action` with the curve in its lowest degree.
    template <class Action>
    SDL_KERNEL auto with_curve(Action&& action) const {
      return degree == 1 ? action(curve.chord()) : degree == 2 ? action(as_parabola(curve)) : action(curve);
    }

    SDL_KERNEL Box2 box() const { return Box2::between(curve.front(), curve.back()); }

    /// The parameter at a height, or that of the nearer end.
    SDL_LARGE_KERNEL double parameter_at_height(double y) const;
  };

  /// Eight children, stored by coordinate so that one SIMD step tests them all. The first node is the root.
  struct Node {
    static constexpr int width = 8;

    double sides[4][width];        ///< Low x and y, then high x and y.
    std::int32_t children[width];  ///< A node's index, or the complement of a piece's.
    int count;

    SDL_KERNEL Box2 box(int slot) const {
      return {{sides[0][slot], sides[1][slot]}, {sides[2][slot], sides[3][slot]}};
    }
  };

  enum class Fill : std::uint8_t { EvenOdd, NonZero };

  struct Options {
    Fill fill = Fill::EvenOdd;
    bool mirror_negative_x = false;  ///< For a profile, where x is a radius.
  };

  std::span<const Piece> pieces;
  std::span<const Node> nodes;
  Fill fill = Fill::EvenOdd;
  Box2 extent;

  static Outline of(Arena& arena, std::span<const Cubic<Vec2>> curves, Options options);

  SDL_KERNEL Box2 bounds() const { return extent; }

  /// Decided by the curves that pass to the right of the point.
  SDL_LARGE_KERNEL bool contains(const Vec2& point) const;

  /// Raises the flags of the points that it `contains`, and lowers the others. It skips those that are NaN.
  void find_inside(const Packet<Vec2>& points, int count, Packet<double>& flags) const;

  /// Points out of the region, and may have any length.
  SDL_KERNEL Vec2 normal_at(std::uint32_t piece, double u) const;

  /// Calls `visit(index)` for each piece whose box, like all the boxes around it, is `wanted`. That test is
  /// to become SIMD code, and so has no branch.
  template <class Wanted, class Visit>
  SDL_KERNEL void for_each_piece(Wanted&& wanted, Visit&& visit) const {
    constexpr int deepest = 11;
    std::int32_t waiting[deepest * Node::width];
    waiting[0] = 0;
    for (int size = nodes.empty() ? 0 : 1; size > 0;) {
      const Node& node = nodes[waiting[--size]];
      for (unsigned slots = slots_where(node, wanted); slots != 0; slots &= slots - 1) {
        const std::int32_t child = node.children[lowest_bit(slots)];
        child < 0 ? visit(static_cast<std::uint32_t>(~child)) : void(waiting[size++] = child);
      }
    }
  }

 private:
  template <class Wanted>
  SDL_KERNEL [[gnu::flatten]] static unsigned slots_where(const Node& node, const Wanted& wanted) {
    std::uint64_t bits[Node::width];
    const auto bit_of = [&](int slot) { return wanted(node.box(slot)) ? ~std::uint64_t{0} : 0; };
#pragma omp simd
    for (int slot = 0; slot < Node::width; ++slot) bits[slot] = bit_of(slot);
    std::uint64_t all = 0;
#pragma GCC unroll 8
    for (int slot = 0; slot < Node::width; ++slot) all |= bits[slot] & (1U << slot);
    return all & ((1U << node.count) - 1);
  }
};

/// Round-off must not lose a hit that lies in a face of a shape's box.
SDL_KERNEL inline Box3 with_slack(const Box3& box) { return box.padded(1e-7 * max_component(box.size())); }

}  // namespace sdl
