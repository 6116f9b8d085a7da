#pragma once

#include <cstring>
#include <string>
#include <string_view>

#include "core/error.h"
#include "render/film/film.h"
#include "render/settings.h"

namespace sdl {

static_assert(sizeof(Pixel) == 4 * sizeof(float), "state files hold pixels as they are");

/// A tile's pixels, exactly, for a state file or another machine.
inline std::string pack_tile(const Film& film, const PixelRect& tile) {
  std::string bytes;
  for (int y = tile.top; y < tile.bottom; ++y) {
    bytes.append(reinterpret_cast<const char*>(&film.at(tile.left, y)), sizeof(Pixel) * tile.width());
  }
  return bytes;
}

inline void unpack_tile(std::string_view bytes, const PixelRect& tile, Film& film) {
  const std::size_t row_bytes = sizeof(Pixel) * tile.width();
  if (bytes.size() != row_bytes * tile.height()) throw InputError("a tile has the wrong size");
  for (int y = tile.top; y < tile.bottom; ++y, bytes.remove_prefix(row_bytes)) {
    std::memcpy(static_cast<void*>(&film.at(tile.left, y)), bytes.data(), row_bytes);
  }
}

}  // namespace sdl
