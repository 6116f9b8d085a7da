#pragma once

#include <fmt/format.h>

#include <cstdint>

#include "core/error.h"
#include "core/limits.h"

namespace sdl {

/// Throws `InputError` unless a picture of this size may be read or made.
inline void check_picture_size(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1)
    throw InputError(fmt::format("a picture of {} by {} has no pixels", width, height));
  if (width > limits::picture_side || height > limits::picture_side ||
      static_cast<std::size_t>(width * height) > limits::picture_pixels) {
    throw InputError(
        fmt::format("a picture of {} by {} pixels is too large; the limits are {} a side and {} in all",
                    width, height, limits::picture_side, limits::picture_pixels));
  }
}

}  // namespace sdl
