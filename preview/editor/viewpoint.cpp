#include "preview/editor/viewpoint.h"

#include <fmt/format.h>

#include <glm/trigonometric.hpp>

#include "core/math/transform.h"
#include "preview/editor/rounding.h"
#include "render/camera/camera_rays.h"

namespace sdl::preview {
namespace {

using Projection = Camera::Projection;

constexpr int digits = 5;

bool are_square(const Vec3& a, const Vec3& b) { return std::abs(dot(a, b)) <= 1e-6 * length(a) * length(b); }

double short_number(double value) { return rounded(value, std::abs(value), digits + 1); }

std::string vector_text(const Vec3& vector, double scale) {
  const auto term = [&](int axis) { return rounded(vector[axis], scale, digits); };
  return fmt::format("<{}, {}, {}>", term(0), term(1), term(2));
}

std::string axis_text(const char* axis, double length) {
  return short_number(length) == 1 ? axis : fmt::format("{}*{}", short_number(length), axis);
}

}  // namespace

Viewpoint::Viewpoint(const Camera& camera, double distance, const Vec3& sky)
    : camera_(camera), distance_(distance) {
  const bool suits = are_square(sky, camera.right) && dot(sky, camera.up) > -1e-9 && sky != Vec3(0);
  sky_ = unit_or(suits ? sky : camera.up, {0, 1, 0});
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
  is_moved_ = true;
}

void Viewpoint::pan(const Vec2& drag) {
  const bool is_parallel = camera_.projection == Projection::Orthographic;
  const double scale = is_parallel ? 1 : distance_ / length(camera_.direction);
  camera_.location += scale * (drag.y * camera_.up - drag.x * camera_.right);
  is_moved_ = true;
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
    camera_.lens.focal_distance *= factor;
    distance_ *= factor;
  }
  is_moved_ = true;
}

void Viewpoint::follow(const Viewpoint& earlier) {
  if (!earlier.is_moved_ || earlier.camera_.projection != camera_.projection) return;
  // The rest of the earlier camera points into its own scene.
  for (const auto axis : {&Camera::location, &Camera::direction, &Camera::right, &Camera::up}) {
    camera_.*axis = earlier.camera_.*axis;
  }
  if (earlier.camera_.lens.blurs()) camera_.lens.focal_distance = earlier.camera_.lens.focal_distance;
  distance_ = earlier.distance_;
  sky_ = earlier.sky_;
  is_moved_ = true;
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

std::string Viewpoint::axes_text() const {
  const Camera& c = camera_;
  const bool is_square =
      are_square(c.right, c.up) && are_square(c.right, c.direction) && are_square(c.up, c.direction);
  if (!is_square || length(cross(sky_, normalize(c.direction))) < 1e-3) {
    return fmt::format("  direction {}\n  right {}\n  up {}\n",
                       vector_text(c.direction, length(c.direction) / 10),
                       vector_text(c.right, length(c.right) / 10), vector_text(c.up, length(c.up) / 10));
  }
  std::string text = fmt::format("  right {} up {}\n", axis_text("x", handedness() * length(c.right)),
                                 axis_text("y", length(c.up)));
  if (c.projection == Projection::Perspective) {
    const double angle = glm::degrees(2 * std::atan(length(c.right) / 2 / length(c.direction)));
    text += fmt::format("  angle {}\n", short_number(angle));
  } else if (c.projection == Projection::Panoramic) {
    text += fmt::format("  direction {}\n", axis_text("z", length(c.direction)));
  }
  if (sky_ != Vec3(0, 1, 0)) text += fmt::format("  sky {}\n", vector_text(sky_, 0.1));
  return text + fmt::format("  look_at {}\n", vector_text(pivot(), std::min(distance_, width_at(pivot()))));
}

std::string Viewpoint::text() const {
  constexpr const char* projections[] = {"",           "orthographic", "fisheye",   "ultra_wide_angle",
                                         "omnimax",    "panoramic",    "spherical", "cylinder 1",
                                         "cylinder 2", "cylinder 3",   "cylinder 4"};
  const Camera& c = camera_;
  if (c.projection == Projection::Mesh) return "// A mesh camera follows its mesh.\n";
  if (c.projection == Projection::UserDefined) return "// A user_defined camera follows its functions.\n";
  std::string text = "camera {\n";
  if (c.projection != Projection::Perspective)
    text += fmt::format("  {}\n", projections[static_cast<int>(c.projection)]);
  if (c.projection == Projection::Spherical) {
    text += fmt::format("  angle {}, {}\n", c.angle_degrees, c.vertical_angle_degrees);
  } else if (!is_flat()) {
    text += fmt::format("  angle {}\n", c.angle_degrees);
  }
  text += fmt::format("  location {}\n", vector_text(c.location, std::min(distance_, width_at(pivot())))) +
          axes_text();
  if (c.lens.blurs()) {
    const Vec3 focus = c.location + c.lens.focal_distance * normalize(c.direction);
    text += fmt::format("  focal_point {}\n  aperture {} blur_samples {}\n", vector_text(focus, distance_),
                        c.lens.aperture, c.lens.most_samples);
  }
  if (c.shutter.from != 0 || c.shutter.to != 0)
    text += fmt::format("  shutter {}, {}\n", c.shutter.from, c.shutter.to);
  return text + "}\n";
}

}  // namespace sdl::preview
