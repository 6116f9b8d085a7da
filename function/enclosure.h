#pragma once

#include <array>
#include <span>

#include "function/function.h"
#include "function/range.h"

namespace sdl {

/// Bounds on a value and its derivatives over a rectangle. Arrays have an entry for each of its two
/// directions, and each side counts as one unit long.
struct Enclosure {
  Range value;  ///< Empty where the value is nowhere a number.
  std::array<Range, 2> slope;
  std::array<Range, 2> bend;  ///< Second derivatives.
  Range twist;                ///< The mixed one.

  /// Not zero if a crease, jump or pole may touch the rectangle; the derivatives then hold on each side of
  /// it. The direction that crosses it faster has 1, and the other its share of that.
  Vec2 rough{0};
  bool torn = false;  ///< It may be a jump, or the edge of where the value is a number.
  /// A bit for each direction along which a pattern or the like varies. These have no bounds, and count as
  /// constant.
  unsigned unbounded = 0;

  /// What goes evenly from `from` to `to` along one direction.
  static Enclosure ramp(int direction, double from, double to) {
    Enclosure result{Range::between(from, to)};
    result.slope[direction] = to - from;
    return result;
  }
};

/// The twin of `evaluate` for all the points of a rectangle.
void enclose(const Function& function, std::span<const Enclosure> arguments, Enclosure* results);

}  // namespace sdl
