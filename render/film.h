#pragma once

#include <vector>

#include "core/color.h"
#include "core/huge_pages.h"

namespace sdl {

/// Colour in the scene's working space, already multiplied by alpha.
struct Pixel {
  Rgb color{0};
  float transparency = 0;
};

/// A picture, top row first.
struct Film {
  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;

  Film(int columns, int rows) : width(columns), height(rows) {
    reserve_huge(pixels, static_cast<std::size_t>(columns) * rows);
    pixels.resize(static_cast<std::size_t>(columns) * rows);
  }
  Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  const Pixel& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

}  // namespace sdl
