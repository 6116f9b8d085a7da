#pragma once

#include <vector>

namespace sdl {

struct Isosurface;
struct SceneView;

struct IsosurfaceHoles {
  const Isosurface* shape;
  bool gives_up;    ///< Rays reach `limits::isosurface_samples`. Otherwise `max_gradient` is too low.
  double gradient;  ///< The steepest that was found.
};

/// The isosurfaces that will come out with holes, at most one for each `source`. Most that have too low a
/// `max_gradient` are whole all the same, or whole from where they are seen. So this sends out a sample of
/// the picture's rays, and compares what they meet with what a more careful search meets.
std::vector<IsosurfaceHoles> find_isosurface_holes(const SceneView& scene);

}  // namespace sdl
