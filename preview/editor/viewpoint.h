#pragma once

#include <optional>

#include "interpreter/blocks/camera.h"

namespace sdl::preview {

inline bool are_square(const Vec3& a, const Vec3& b) {
  return std::abs(dot(a, b)) <= 1e-6 * length(a) * length(b);
}

/// A camera that turns about a point. Places in the picture run from 0 to 1, from its top left corner.
class Viewpoint {
 public:
  Viewpoint() = default;
  /// The pivot is `distance` ahead. The written `sky` is used if it suits the camera.
  Viewpoint(const DeclaredCamera& written, double distance);

  // Each takes a drag across the picture.
  void orbit(const Vec2& drag);
  void pan(const Vec2& drag);
  /// Each unit doubles the distance.
  void zoom(double amount);
  /// Takes the place and direction of another, and keeps its own lens.
  void follow(const Viewpoint& earlier);

  const Camera& camera() const { return camera_; }
  bool is_moved() const { return is_moved_; }
  /// Whether it has the same place, direction and span.
  bool looks_like(const Viewpoint& other) const;
  Vec3 pivot() const { return camera_.location + distance_ * normalize(camera_.direction); }
  /// The point that stays sharp, wherever the camera goes.
  const Vec3& focus() const { return focus_; }
  const Vec3& sky() const { return sky_; }
  /// Whether the scene gives its camera another sky than y.
  bool has_own_sky() const { return has_own_sky_; }
  /// 1 for POV-Ray's usual left-handed axes, and -1 for mirrored ones.
  double handedness() const;
  /// Whether it is perspective or orthographic, as `project` needs.
  bool is_flat() const;
  std::optional<Ray> ray_through(const Vec2& place, const Vec2& picture_size) const;
  /// Nothing for a point behind the camera.
  std::optional<Vec2> project(const Vec3& point) const;
  /// How much of the world the picture spans at the depth of a point.
  double width_at(const Vec3& point) const;

 private:
  void note_move();

  Camera camera_;
  double distance_ = 1;
  Vec3 focus_{0};
  Vec3 sky_{0, 1, 0};
  bool has_own_sky_ = false;
  bool is_moved_ = false;
};

}  // namespace sdl::preview
