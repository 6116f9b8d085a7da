#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace sdl {

/// An index for each corner of a triangle.
using IndexTriple = std::array<std::uint32_t, 3>;

/// Stands in a list of indices for a face that has no values.
inline constexpr IndexTriple no_indices{~0U, ~0U, ~0U};

/// Values at the corners of a mesh's faces, as they are read. Faces past the end of `indices` have none.
template <class Value>
struct CornerList {
  std::vector<Value> values;
  std::vector<IndexTriple> indices;
  bool follows_positions = false;  ///< The positions' indices serve for these values too.

  /// Faces must come in rising order.
  void assign(std::size_t face, const IndexTriple& corners) {
    indices.resize(face, no_indices);
    indices.push_back(corners);
  }

  /// Adds three values, and gives their indices.
  IndexTriple append(const std::array<Value, 3>& corners) {
    const auto first = static_cast<std::uint32_t>(values.size());
    values.insert(values.end(), corners.begin(), corners.end());
    return {first, first + 1, first + 2};
  }
};

}  // namespace sdl
