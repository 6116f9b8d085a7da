#pragma once

#include "geometry/shapes/mesh.h"
#include "interpreter/reader.h"

namespace sdl {

struct MeshFileUse {
  std::string name;
  Location at;
  bool wants_colours = true;
};

/// A file is read once in a process, for as long as it stays unchanged.
Mesh load_mesh(Reader& in, const MeshFileUse& use);

}  // namespace sdl
