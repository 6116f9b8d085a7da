#pragma once

#include <array>

#include "lsp/document.h"

namespace sdl::lsp {

/// As a screen shows it: sRGB's red, green and blue, and opacity, each from 0 to 1.
using ShownColor = std::array<float, 4>;

/// A colour that is written in plain numbers.
struct Swatch {
  Span span;
  ShownColor color;
};

std::vector<Swatch> swatches_in(const Document& document);

/// The text that gives a colour in place of the swatch at an offset. It keeps that one's form and filter.
std::string written_like(const Document& document, std::uint32_t offset, const ShownColor& color);

}  // namespace sdl::lsp
