#pragma once

#include <functional>
#include <vector>

#include "geometry/shapes/parametric.h"

namespace sdl {

/// A rectangle of a parametric surface, made by halving the whole again and again.
struct ParametricCell {
  static constexpr int most_halvings = 30;
  /// The whole rectangle's side, in the units of `corner`.
  static constexpr std::uint32_t whole = 1U << most_halvings;

  glm::uvec2 corner{0};
  std::array<std::uint8_t, 2> halvings{};
  bool may_jump = false;

  glm::uvec2 size() const { return {whole >> halvings[0], whole >> halvings[1]}; }
};

struct ParametricCells {
  std::vector<ParametricCell> cells;  ///< Without those that lie outside the container.
  bool is_too_coarse = false;         ///< `limits::parametric_cells` cut the work short.
};

/// Halves cells until bounds on the formula show that each is nearly flat. `poll` is called all the while,
/// and may throw.
ParametricCells cut_into_cells(const ParametricFormula& formula, const Container& container,
                               const std::function<void()>& poll);

/// A point farther outside the container than this would cost a mesh its precision.
inline Box3 surroundings(const Container& container) {
  return container.box.padded(100 * max_component(container.box.size()));
}

}  // namespace sdl
