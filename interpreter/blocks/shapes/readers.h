#pragma once

#include <span>

#include "interpreter/blocks/object.h"

namespace sdl {

/// Reads the braces after a shape's keyword.
struct ShapeReader {
  Keyword keyword;
  Object (*read)(Reader&);
};

std::span<const ShapeReader> shape_readers();

}  // namespace sdl
