#include "preview/editor/viewpoint.h"

#include <glm/trigonometric.hpp>

#include "core/math/transform.h"
#include "render/camera/camera_rays.h"

namespace sdl::preview {

using Projection = Camera::Projection;

Viewpoint::Viewpoint(const DeclaredCamera& written, double distance)
    : camera_(written.camera), distance_(distance), has_own_sky_(written.sky != sky_) {
  const Vec3& sky = written.sky;
  const bool suits = are_square(sky, camera_.right) && dot(sky, camera_.up) > -1e-9 && sky != Vec3(0);
  sky_ = unit_or(suits ? sky : camera_.up, {0, 1, 0});
  focus_ =
      camera_.location + camera_.lens.focal_distance * unit_or(written.focus - camera_.location, Vec3(0));
}

void Viewpoint::note_move() {
  camera_.lens.focal_distance = length(focus_ - camera_.location);
  is_moved_ = true;
}

bool Viewpoint::looks_like(const Viewpoint& other) const {
  const auto frame = [](const Camera& c) {
    return std::tie(c.projection, c.location, c.direction, c.right, c.up);
  };
  return frame(camera_) == frame(other.camera_);
}

double Viewpoint::handedness() const {
  return dot(cross(camera_.up, camera_.direction), camera_.right) > 0 ? 1 : -1;
}

bool Viewpoint::is_flat() const {
  return camera_.projection == Projection::Perspective || camera_.projection == Projection::Orthographic;
}

void Viewpoint::orbit(const Vec2& drag) {
  constexpr double steepest = 89;
  const Vec3 centre = pivot();
  const double height =
      glm::degrees(std::asin(std::clamp(-dot(normalize(camera_.direction), sky_), -1.0, 1.0)));
  const double rise = std::clamp(height + 135 * drag.y, -steepest, steepest) - height;
  const Transform turn = Transform::rotation_about(sky_, handedness() * 180 * drag.x) *
                         Transform::rotation_about(unit_or(camera_.right, {1, 0, 0}), handedness() * rise);
  camera_.location = centre + turn.direction(camera_.location - centre);
  for (Vec3* axis : {&camera_.direction, &camera_.right, &camera_.up}) *axis = turn.direction(*axis);
  note_move();
}

void Viewpoint::pan(const Vec2& drag) {
  const bool is_parallel = camera_.projection == Projection::Orthographic;
  const double scale = is_parallel ? 1 : distance_ / length(camera_.direction);
  camera_.location += scale * (drag.y * camera_.up - drag.x * camera_.right);
  note_move();
}

void Viewpoint::zoom(double amount) {
  const bool is_parallel = camera_.projection == Projection::Orthographic;
  const double size = is_parallel ? length(camera_.right) : distance_;
  const double factor = std::clamp(size * std::exp2(amount), 1e-9, 1e12) / size;
  if (!std::isfinite(factor)) return;
  if (is_parallel) {
    camera_.right *= factor;
    camera_.up *= factor;
  } else {
    camera_.location = glm::mix(pivot(), camera_.location, factor);
    distance_ *= factor;
  }
  note_move();
}

void Viewpoint::follow(const Viewpoint& earlier) {
  if (earlier.camera_.projection != camera_.projection) return;
  // The rest of the earlier camera points into its own scene.
  for (const auto axis : {&Camera::location, &Camera::direction, &Camera::right, &Camera::up}) {
    camera_.*axis = earlier.camera_.*axis;
  }
  distance_ = earlier.distance_;
  sky_ = earlier.sky_;
  note_move();
}

std::optional<Ray> Viewpoint::ray_through(const Vec2& place, const Vec2& picture_size) const {
  Camera sharp = camera_;
  sharp.lens = {};
  const std::optional<CameraRay> primary = camera_ray(sharp, picture_size, {.pixel = place * picture_size});
  return primary ? std::optional(primary->ray) : std::nullopt;
}

std::optional<Vec2> Viewpoint::project(const Vec3& point) const {
  const Vec3 seen =
      Transform{camera_.right, camera_.up, camera_.direction, camera_.location}.inverse().point(point);
  if (!is_flat() || !is_finite(seen) || seen.z <= 0) return std::nullopt;
  const Vec2 screen = Vec2(seen) / (camera_.projection == Projection::Perspective ? seen.z : 1);
  return Vec2(0.5 + screen.x, 0.5 - screen.y);
}

double Viewpoint::width_at(const Vec3& point) const {
  if (camera_.projection == Projection::Orthographic) return length(camera_.right);
  return length(camera_.right) * length(point - camera_.location) / length(camera_.direction);
}

}  // namespace sdl::preview
