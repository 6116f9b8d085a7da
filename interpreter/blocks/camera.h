#pragma once

#include "interpreter/reader.h"
#include "scene/camera.h"

namespace sdl {

/// A camera that can be declared, and built upon.
struct DeclaredCamera {
  Camera camera;
  Vec3 sky{0, 1, 0};
  Vec3 look_at{0, 0, 1};
  Vec3 focal_point{0, 0, 1};
  /// Where the camera's transformations have taken `look_at`, if it has one, and `focal_point`.
  std::optional<Vec3> target;
  Vec3 focus{0, 0, 1};
};

DeclaredCamera default_camera(Reader& in);

/// The braces after `camera`.
DeclaredCamera read_camera(Reader& in);
/// The same, as a statement. Before version 3.5 it changes the scene's camera, and does not start afresh.
DeclaredCamera read_scene_camera(Reader& in);

}  // namespace sdl
