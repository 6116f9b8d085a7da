#pragma once

#include <optional>
#include <string>

#include "scene/camera.h"

namespace sdl::preview {

/// A camera that turns about a point. Places in the picture run from 0 to 1, from its top left corner.
class Viewpoint {
 public:
  Viewpoint() = default;
  /// The pivot is `distance` ahead. `sky` is used if it suits the camera.
  Viewpoint(const Camera& camera, double distance, const Vec3& sky);

  // Each takes a drag across the picture.
  void orbit(const Vec2& drag);
  void pan(const Vec2& drag);
  /// Each unit doubles the distance.
  void zoom(double amount);
  /// Takes the place and direction of another, if the user has moved that.
  void follow(const Viewpoint& earlier);

  const Camera& camera() const { return camera_; }
  bool is_moved() const { return is_moved_; }
  /// Whether it is perspective or orthographic, as `project` needs.
  bool is_flat() const;
  std::optional<Ray> ray_through(const Vec2& place, const Vec2& picture_size) const;
  /// Nothing for a point behind the camera.
  std::optional<Vec2> project(const Vec3& point) const;
  /// How much of the world the picture spans at the depth of a point.
  double width_at(const Vec3& point) const;
  /// A `camera` block that gives this view.
  std::string text() const;

 private:
  Vec3 pivot() const { return camera_.location + distance_ * normalize(camera_.direction); }
  /// 1 for POV-Ray's usual left-handed axes, and -1 for mirrored ones.
  double handedness() const;
  std::string axes_text() const;

  Camera camera_;
  double distance_ = 1;
  Vec3 sky_{0, 1, 0};
  bool is_moved_ = false;
};

}  // namespace sdl::preview
