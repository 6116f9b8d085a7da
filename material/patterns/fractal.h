#pragma once

#include "material/patterns/context.h"

namespace sdl {

/// An escape-time fractal in the xy plane: `mandel`, `julia` and `magnet`.
struct FractalPattern {
  enum class Formula : std::uint8_t { Power, Magnet1, Magnet2 };

  /// How an orbit becomes a value; the types are the language's.
  struct Coloring {
    int type;
    double factor = 1;
  };

  Formula formula = Formula::Power;
  bool is_julia = false;
  Vec2 julia_constant{0};
  int iterations = 0;
  int exponent = 2;
  Coloring exterior{1};
  Coloring interior{0};

  void values(const Packet<Vec3>& points, int count, const PatternSettings&, Packet<double>& results) const;
  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const;
};

}  // namespace sdl
