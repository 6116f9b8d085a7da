#include "preview/editor/document.h"

#include "io/files.h"

namespace sdl::preview {

Matching Document::matching(const Document& later) const {
  return is_mesh() ? Matching(points, later.points) : Matching(text, later.text);
}

std::optional<std::string> Document::read_if_unchanged() const {
  std::string bytes = read_file(path);
  if (is_mesh() ? Stamp::of(path) != stamp : bytes != text) return std::nullopt;
  return bytes;
}

}  // namespace sdl::preview
