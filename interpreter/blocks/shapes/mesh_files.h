#pragma once

#include "interpreter/reader.h"
#include "io/mesh_file.h"
#include "scene/object.h"

namespace sdl {

struct MeshFileUse {
  std::string name;
  Location at;
  bool wants_colours = true;
  bool centered = false;
  Vec3 inside_direction{0};
  double point_radius = 0;  ///< 0 if none is given.
};

struct Model {
  Object::List shapes;  ///< Meshes in their places, or one cloud of points.
  const MeshFile::Setting* setting;
  std::string path;
  Vec3 origin;  ///< Of the first mesh, before it is centred.
};

/// A file is read once in a process, for as long as it stays unchanged.
Model load_model(Reader& in, const MeshFileUse& use);

}  // namespace sdl
