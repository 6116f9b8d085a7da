#pragma once

#include <fmt/format.h>

#include "api/include/sdlrender/sdlrender.h"
#include "render/film/develop.h"

namespace sdlrender {

struct Negative {
  sdl::Film film;
  std::optional<sdl::Gamma> working;
  sdl::PictureFormat format;  ///< As far as the render's options settle it.
  std::vector<sdl::ImageLayer> passes;
};

Picture picture_from(std::shared_ptr<const Negative> negative);

/// Gives back an option's value, if it is in range.
template <class T>
T option_within(std::string_view name, T value, double least, double most) {
  if (value >= least && value <= most) return value;
  throw std::invalid_argument(fmt::format("{} must be from {:g} to {:g}, not {}", name, least, most, value));
}

}  // namespace sdlrender
