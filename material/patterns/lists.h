#pragma once

#include "core/noise/lattice.h"
#include "material/patterns/context.h"

// Patterns whose value is the index of an entry in a list of `entries`.
namespace sdl {

struct Checker {
  static constexpr int entries = 2;

  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const {
    const Vec3 cell = floor(p + cell_nudge);
    return lattice_index(cell.x + cell.y + cell.z) % 2;
  }
};

struct Brick {
  static constexpr int entries = 2;
  Vec3 size{8, 3, 4.5};
  double mortar = 0.5;

  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const {
    const Vec3 q = (p + mortar + cell_nudge) / size;
    const Vec3 joint = mortar / size;
    const double shift = fraction(q.y / 2) <= 0.5 ? 0 : 0.5;
    const bool in_mortar = fraction(q.y) <= joint.y || fraction(q.x + shift) <= joint.x ||
                           fraction(q.z + 0.5 - shift) <= joint.z;
    return in_mortar ? 0 : 1;
  }
};

/// A point of the xz plane in a honeycomb of unit side.
struct HoneycombPlace {
  double row;  ///< Of the nearest centre; each is half a hexagon higher.
  Vec2 from_centre;

  SDL_KERNEL static HoneycombPlace of(const Vec3& p) {
    // The centres form two rectangular grids, the second shifted by half a step.
    const Vec2 step{3, std::numbers::sqrt3};
    const Vec2 steps = (Vec2(p.x, p.z) + cell_nudge) / step;
    const auto nearest = [&](const Vec2& centre) {
      return HoneycombPlace{2 * centre.y, (steps - centre) * step};
    };
    const HoneycombPlace a = nearest(floor(steps + 0.5));
    const HoneycombPlace b = nearest(floor(steps) + 0.5);
    return dot(a.from_centre, a.from_centre) <= dot(b.from_centre, b.from_centre) ? a : b;
  }
};

struct Hexagon {
  static constexpr int entries = 3;

  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const {
    const double row = HoneycombPlace::of(p).row;
    return 3 * std::ceil(row / 3) - row;
  }
};

struct Triangular {
  static constexpr int entries = 6;

  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const {
    const Vec2 away = HoneycombPlace::of(p).from_centre;
    const int sector = std::abs(away.y) > std::numbers::sqrt3 * std::abs(away.x) ? 1 : away.x > 0 ? 0 : 2;
    return away.y >= 0 ? sector : 5 - sector;
  }
};

struct Square {
  static constexpr int entries = 4;

  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const {
    const unsigned z = lattice_index(std::floor(p.z)) % 2;
    return lattice_index(std::floor(p.x)) % 2 == 0 ? z : 3 - z;
  }
};

struct CubicPattern {
  static constexpr int entries = 6;

  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const {
    return max_component(p) >= max_component(-p) ? largest_axis(p) : 3 + largest_axis(-p);
  }
};

struct ObjectPattern {
  static constexpr int entries = 2;
  const Solid* solid;

  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const { return contains(*solid, p) ? 1 : 0; }
};

}  // namespace sdl
