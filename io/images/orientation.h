#pragma once

#include <algorithm>

#include "io/image.h"

namespace sdl {

/// Where a file's pixels belong in the picture.
struct Orientation {
  bool rows_are_columns = false;
  bool right_first = false;
  bool bottom_first = false;
};

inline ImageFile upright(ImageFile image, const Orientation& stored) {
  if (!stored.rows_are_columns && !stored.right_first && !stored.bottom_first) return image;
  const std::size_t stored_width = image.width;
  if (stored.rows_are_columns) std::swap(image.width, image.height);
  const auto turn = [&]<class Sample>(std::vector<Sample>& samples) {
    std::vector<Sample> turned(samples.size());
    for (auto target = turned.begin(); target != turned.end(); target += image.channels) {
      const std::size_t pixel = (target - turned.begin()) / image.channels;
      std::size_t x = pixel % image.width;
      std::size_t y = pixel / image.width;
      if (stored.right_first) x = image.width - 1 - x;
      if (stored.bottom_first) y = image.height - 1 - y;
      if (stored.rows_are_columns) std::swap(x, y);
      std::copy_n(&samples[(y * stored_width + x) * image.channels], image.channels, target);
    }
    samples = std::move(turned);
  };
  turn(image.samples8);
  turn(image.samples16);
  turn(image.samples_float);
  return image;
}

}  // namespace sdl
