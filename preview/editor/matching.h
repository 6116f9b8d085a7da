#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/math/vector.h"

namespace sdl::preview {

/// Where the parts of a file are after an edit, also if they were cut and pasted or laid out anew.
class Matching {
 public:
  /// Places are the offsets at which words start. A number that was replaced by another still has a place.
  Matching(std::string_view before, std::string_view now);
  /// Places are indices. A point that was replaced by another still has one.
  Matching(std::span<const Vec3> before, std::span<const Vec3> now);

  /// Nothing for what has gone.
  std::optional<std::uint32_t> follow(std::uint32_t place) const;

 private:
  bool is_unchanged_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> places_;  ///< In rising order of the first.
};

}  // namespace sdl::preview
