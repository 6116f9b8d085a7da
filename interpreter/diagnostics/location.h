#pragma once

#include <cstdint>

namespace sdl {

/// A byte of a file in `Sources`. Lines and columns are worked out only for a message.
struct Location {
  std::uint32_t file = 0;  ///< 0 is no file.
  std::uint32_t offset = 0;

  bool operator==(const Location&) const = default;
};

}  // namespace sdl
