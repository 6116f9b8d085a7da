#pragma once

#include "preview/editor/reading.h"
#include "scene/placement.h"
#include "scene/scene.h"

namespace sdl::preview {

/// A reading's objects, placed in the world. It is made anew when a shape changes, which keeps the boxes of
/// CSG, the lamps and the photon targets right.
class Stage {
 public:
  /// One use of a shape.
  struct Placement {
    const Solid* solid;
    Shape shape;
    std::uint32_t statement;
    Transform world_from_object;
  };

  explicit Stage(const Reading& reading);

  /// The scene as this camera sees it. No render may be running.
  const Scene& seen_by(const Camera& camera);
  /// The first surface that a camera's ray shows.
  Hit trace(const Ray& ray, double reach = infinity) const;
  /// In the same order in every stage of a reading.
  const std::vector<Placement>& placements() const { return placements_; }
  /// Of the main group of finite shapes.
  Box3 bounds() const;

 private:
  Scene scene_;
  SceneView view_;
  Placed enclosing_;  ///< Only its solids and bodies.
  std::vector<SceneView::Enclosure> around_camera_;
  std::vector<Placement> placements_;
};

}  // namespace sdl::preview
