#include "preview/editor/camera_text.h"

#include <fmt/format.h>

#include <glm/trigonometric.hpp>

#include "preview/editor/rounding.h"

namespace sdl::preview {
namespace {

constexpr int view_digits = 5;
constexpr std::string_view times_aspect = "*image_width/image_height";

double short_number(double value) { return rounded(value, std::abs(value), view_digits + 1); }

/// Whether `right` is as wide as the picture. POV-Ray's 1.33 counts as 4:3.
bool fits(const Camera& camera, double aspect, double tolerance) {
  return std::abs(length(camera.right) / length(camera.up) / aspect - 1) < tolerance;
}

}  // namespace

CameraText::CameraText(const Viewpoint& viewpoint, const Vec2& picture_size, bool is_json)
    : is_json_(is_json) {
  const Camera& c = viewpoint.camera();
  if (c.projection >= Camera::Projection::Mesh) return;
  const double aspect = picture_size.x / picture_size.y;
  const double scale =
      std::min(length(viewpoint.pivot() - c.location), viewpoint.width_at(viewpoint.pivot()));
  add_projection(c);
  view_.push_back(item("location", vector(c.location, scale)));
  if (are_square(c.right, c.up) && are_square(c.right, c.direction) && are_square(c.up, c.direction)) {
    add_square_axes(viewpoint, aspect);
    view_.push_back(item("look_at", vector(viewpoint.pivot(), scale)));
  } else {
    const auto exactly = [&](const Vec3& axis) { return vector(axis, length(axis) / 10); };
    const bool adapts = !is_json && fits(c, aspect, 0.01);
    view_.push_back(
        item("right", adapts ? exactly(c.right / aspect).append(times_aspect) : exactly(c.right)));
    view_.push_back(item("up", exactly(c.up)));
    view_.push_back(item("direction", exactly(c.direction)));
  }
  if (c.lens.blurs()) view_.push_back(item("focal_point", vector(viewpoint.focus(), scale)));
  add_lens(c);
}

std::string CameraText::item(std::string_view keyword, const std::string& value) const {
  return is_json_ ? fmt::format("\"{}\": {}", keyword, value) : fmt::format("{} {}", keyword, value);
}

std::string CameraText::pair(double first, double second) const {
  return is_json_ ? fmt::format("[{}, {}]", first, second) : fmt::format("{}, {}", first, second);
}

std::string CameraText::vector(const Vec3& terms, double scale) const {
  const auto term = [&](int axis) { return rounded(terms[axis], scale, view_digits); };
  return fmt::format("{}{}, {}, {}{}", is_json_ ? '[' : '<', term(0), term(1), term(2), is_json_ ? ']' : '>');
}

std::string CameraText::along(int axis, double length) const {
  Vec3 terms(0);
  terms[axis] = short_number(length);
  if (is_json_) return vector(terms, std::abs(length) / 10);
  const std::string name(1, "xyz"[axis]);
  return terms[axis] == 1 ? name : terms[axis] == -1 ? "-" + name : fmt::format("{}*{}", terms[axis], name);
}

void CameraText::add_projection(const Camera& camera) {
  constexpr const char* names[] = {"perspective", "orthographic", "fisheye",  "ultra_wide_angle",
                                   "omnimax",     "panoramic",    "spherical"};
  const int kind = static_cast<int>(camera.projection);
  if (camera.projection > Camera::Projection::Spherical) {
    view_.push_back(item("cylinder", std::to_string(kind - static_cast<int>(Camera::Projection::Spherical))));
  } else {
    view_.push_back(is_json_ ? item("type", fmt::format("\"{}\"", names[kind])) : names[kind]);
  }
  if (camera.projection == Camera::Projection::Spherical) {
    view_.push_back(item("angle", pair(camera.angle_degrees, camera.vertical_angle_degrees)));
  } else if (camera.projection > Camera::Projection::Orthographic) {
    view_.push_back(item("angle", fmt::format("{}", camera.angle_degrees)));
  }
}

/// In scene text all three are given, since a declared, default or earlier camera may have changed them.
void CameraText::add_square_axes(const Viewpoint& viewpoint, double aspect) {
  const Camera& c = viewpoint.camera();
  const double angle = glm::degrees(2 * std::atan(length(c.right) / 2 / length(c.direction)));
  // In a wider picture, `angle` keeps the width of the view and `direction` its height.
  const bool has_angle =
      c.projection == Camera::Projection::Perspective && std::abs(angle - c.angle_degrees) < 1e-6;
  const double up = length(c.up);
  const double direction = has_angle ? 1 : length(c.direction);
  if (is_json_ && fits(c, aspect, 1e-4) && (viewpoint.is_flat() || short_number(up) == 1)) {
    // JSON cannot name the picture's size, but its own `right` follows it. An orthographic view is then as
    // wide as a perspective one is at `look_at`.
    const double reach =
        c.projection == Camera::Projection::Orthographic ? length(viewpoint.pivot() - c.location) : direction;
    const double ahead = viewpoint.handedness() * (has_angle ? 1 : reach / up);
    if (short_number(ahead) != 1) view_.push_back(item("direction", along(2, ahead)));
  } else {
    const bool adapts = !is_json_ && fits(c, aspect, 0.01);
    const double right = viewpoint.handedness() * length(c.right);
    view_.push_back(item("right", adapts ? along(0, right / aspect).append(times_aspect) : along(0, right)));
    view_.push_back(item("up", along(1, up)));
    view_.push_back(item("direction", along(2, direction)));
  }
  if (has_angle) view_.push_back(item("angle", fmt::format("{}", short_number(angle))));
  const Vec3 sky =
      length(cross(viewpoint.sky(), normalize(c.direction))) < 1e-3 ? c.up / up : viewpoint.sky();
  if (sky != Vec3(0, 1, 0) || viewpoint.has_own_sky()) view_.push_back(item("sky", vector(sky, 0.1)));
}

void CameraText::add_lens(const Camera& camera) {
  const auto add = [&](std::string_view keyword, double value, double usual) {
    if (value != usual) lens_.push_back(item(keyword, fmt::format("{}", value)));
  };
  if (const Lens& lens = camera.lens; lens.blurs()) {
    add("aperture", lens.aperture, 0);
    lens_.push_back(item("blur_samples", lens.least_samples > 0 ? pair(lens.least_samples, lens.most_samples)
                                                                : std::to_string(lens.most_samples)));
    add("confidence", lens.confidence, Lens{}.confidence);
    add("variance", lens.variance, Lens{}.variance);
  }
  if (camera.shutter.from != 0 || camera.shutter.to != 0) {
    lens_.push_back(item("shutter", pair(camera.shutter.from, camera.shutter.to)));
  }
}

std::vector<std::string> CameraText::items() const {
  std::vector<std::string> all = view_;
  all.insert(all.end(), lens_.begin(), lens_.end());
  return all;
}

std::string CameraText::block(const std::vector<std::string>& items, std::string_view indent) const {
  std::string text = is_json_ ? "{" : "camera {";
  for (const std::string& line : items) {
    text += fmt::format("\n{}  {}{}", indent, line, is_json_ && &line != &items.back() ? "," : "");
  }
  return fmt::format("{}\n{}}}", text, indent);
}

}  // namespace sdl::preview
