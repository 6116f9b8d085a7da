#pragma once

#include <span>

#include "interpreter/blocks/object.h"

namespace sdl {

// `read_sphere`, `read_box` and so on read the braces after a shape's keyword.
#define WORD(word) Object read_##word(Reader& in);
#include "geometry/shapes/list.def"

struct ShapeReader {
  Keyword keyword;
  Object (*read)(Reader&);
};

std::span<const ShapeReader> shape_readers();

}  // namespace sdl
