#pragma once

#include <vector>

#include "core/memory/pages.h"
#include "core/packet.h"

namespace sdl {

/// Colour in the scene's working space, already multiplied by alpha.
struct Pixel {
  Rgb color{0};
  float transparency = 0;
};

SDL_KERNEL inline Pixel operator+(const Pixel& a, const Pixel& b) {
  return {a.color + b.color, a.transparency + b.transparency};
}

/// A pixel also serves as a ray's share: the factors for the colour and the transparency that the ray finds.
SDL_KERNEL inline Pixel operator*(const Pixel& a, const Pixel& b) {
  return {a.color * b.color, a.transparency * b.transparency};
}

SDL_KERNEL inline Pixel operator/(const Pixel& sum, float count) {
  return {sum.color / count, sum.transparency / count};
}

template <int N>
struct Packet<Pixel, N> {
  Packet<Rgb, N> colors;
  Packet<float, N> transparencies;

  SDL_KERNEL Pixel operator[](int lane) const { return {colors[lane], transparencies[lane]}; }
  SDL_KERNEL void set(int lane, const Pixel& pixel) {
    colors.set(lane, pixel.color), transparencies.set(lane, pixel.transparency);
  }
};

/// A picture, top row first.
struct Film {
  int width = 0;
  int height = 0;
  std::vector<Pixel, ZeroedAllocator<Pixel>> pixels;

  Film(int columns, int rows)
      : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows) {}
  Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  const Pixel& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

}  // namespace sdl
