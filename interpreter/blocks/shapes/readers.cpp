#include "interpreter/blocks/shapes/readers.h"

namespace sdl {

std::span<const ShapeReader> shape_readers() {
  static constexpr ShapeReader readers[] = {
#define WORD(word) {Keyword::word, read_##word},
#include "geometry/shapes/list.def"
  };
  return readers;
}

}  // namespace sdl
