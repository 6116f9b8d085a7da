#pragma once

#include "material/patterns/context.h"
#include "material/patterns/pavement_layouts.h"

namespace sdl {

/// The xz plane paved with one shape, made of squares or of triangles; a hexagon is six triangles.
struct Pavement {
  enum class Corner : std::uint8_t { Sharp, Cut, Round, AsInterior };

  int sides = 3;
  int cells = 1;
  int variant = 1;
  Corner exterior = Corner::Sharp;  ///< The tips of a tile.
  Corner interior = Corner::Sharp;  ///< Its hollow corners.
  Corner form = Corner::Sharp;      ///< Its bends.
  const PavementLayout* layout = pavement_layouts;

  /// Those of all the shapes that can be made of so many cells.
  std::span<const PavementLayout> variants() const;
  SDL_KERNEL double value(const Vec3& p, const PatternContext&) const;
};

}  // namespace sdl
