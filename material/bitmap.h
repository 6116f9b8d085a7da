#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/color.h"

namespace sdl {

class Arena;

/// An image's pixels, kept as the file stores them and decoded as they are read.
struct Pixels {
  int width = 0;
  int height = 0;
  int channels = 0;  ///< Grey or a palette index; grey and alpha; RGB; RGBA.
  const std::uint8_t* samples8 = nullptr;
  const std::uint16_t* samples16 = nullptr;
  const float* samples_float = nullptr;
  std::span<const float> levels;   ///< The decoded value of each whole-number sample.
  std::span<const Color> palette;  ///< Decoded; 256 colours, or none.
  bool clear_palette = false;      ///< Some colour in it is not opaque.

  void set_palette(Arena& arena, std::vector<Color> colors);

  SDL_KERNEL bool has_alpha() const { return channels % 2 == 0; }
  SDL_KERNEL bool lets_light_through() const { return has_alpha() || clear_palette; }
  SDL_LARGE_KERNEL Color color(int column, int row) const;
  /// The palette index, or else the red channel on a scale to 255.
  SDL_KERNEL float index(int column, int row) const;
};

/// An image laid over space.
struct Bitmap {
  enum class Projection : std::uint8_t {
    Planar = 0,
    Spherical = 1,
    Cylindrical = 2,
    Toroidal = 5,
    Angular = 7
  };
  enum class Interpolation : std::uint8_t { None = 0, Bilinear = 2, Bicubic = 3, InverseDistance = 4 };

  Pixels pixels;
  Projection projection = Projection::Planar;
  Interpolation interpolation = Interpolation::None;
  Vec2f repeats{1};  ///< In the unit square.
  Vec2f shift{0};    ///< As a share of the image.
  bool once = false;
  bool premultiplied = false;

  /// In pixels from the top left; nothing outside an image that shows `once`.
  SDL_LARGE_KERNEL std::optional<Vec2> position_of(const Vec3& point) const;
  /// At a position inside the image.
  SDL_LARGE_KERNEL Color color(const Vec2& position) const;
  SDL_LARGE_KERNEL float whole_index(const Vec2& position) const;
};

}  // namespace sdl
