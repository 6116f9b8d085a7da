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
    std::uint32_t trail;  ///< The innermost, as an index into `trails`; 0 for none.
    Transform world_from_object;
  };

  /// A use of a declared object that a placement is part of.
  struct Trail {
    std::uint32_t use;
    std::uint32_t outer;
  };

  explicit Stage(const Reading& reading);

  const Reading& reading() const { return reading_; }
  /// The scene as this camera sees it. No render may be running.
  const Scene& seen_by(const Camera& camera);
  /// The first surface that a camera's ray shows.
  Hit trace(const Ray& ray, double reach = infinity) const;
  /// In the same order in every stage of a reading.
  const std::vector<Placement>& placements() const { return placements_; }
  const std::vector<Trail>& trails() const { return trails_; }
  /// From the coordinates in which a placement's vertices are written.
  Transform world_from_written(std::size_t placement) const;
  /// Of the main group of finite shapes.
  Box3 bounds() const;

 private:
  const Reading& reading_;
  Scene scene_;
  SceneView view_;
  Placed enclosing_;  ///< Only its solids and bodies.
  std::vector<SceneView::Enclosure> around_camera_;
  std::vector<Placement> placements_;
  std::vector<Trail> trails_{1};
};

}  // namespace sdl::preview
