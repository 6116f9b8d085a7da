#include "interpreter/blocks/camera.h"

#include <fmt/format.h>

#include "core/limits.h"
#include "interpreter/blocks/function.h"
#include "interpreter/blocks/materials.h"
#include "interpreter/blocks/object.h"
#include "interpreter/blocks/scene_builder.h"
#include "interpreter/blocks/transform.h"
#include "interpreter/provenance.h"
#include "scene/mesh_camera.h"

namespace sdl {
namespace {

using Projection = Camera::Projection;

/// From version 3.5 the items are collected and then applied in a fixed order. Before, each acted at once.
struct CameraDraft : DeclaredCamera {
  Location location;
  bool acts_at_once = false;
  bool has_angle = false;
  bool has_look_at = false;
  bool has_frame = false;  ///< `up` or `right` was written.
  bool became_orthographic = false;
  Transform transform;
};

void apply_angle(Reader& in, CameraDraft& draft) {
  Camera& camera = draft.camera;
  if (camera.projection != Projection::Perspective && camera.projection != Projection::Orthographic) return;
  if (camera.angle_degrees >= 180) in.fail(draft.location, "this camera's angle must be below 180 degrees");
  if (camera.angle_degrees <= 0) return;
  camera.direction = unit_or(camera.direction, Vec3(0)) * length(camera.right) /
                     (2 * std::tan(radians(camera.angle_degrees) / 2));
}

void apply_look_at(Reader& in, CameraDraft& draft) {
  Camera& camera = draft.camera;
  const Vec3 forward = unit_or(draft.look_at - camera.location, Vec3(0));
  if (forward == Vec3(0)) in.fail(draft.location, "the camera's look_at is its own location");
  const bool left_handed = dot(cross(camera.up, camera.direction), camera.right) > 0;
  Vec3 side = cross(draft.sky, forward);
  if (max_component(abs(side)) < 1e-10) side = camera.right;
  side = unit_or(side, Vec3(0));
  draft.target = draft.look_at;
  camera.direction = forward * length(camera.direction);
  camera.up = cross(forward, side) * length(camera.up);
  camera.right = side * (left_handed ? 1.0 : -1.0) * length(camera.right);
}

/// Makes an orthographic view as wide as a perspective one is at `look_at`.
void fit_orthographic(CameraDraft& draft) {
  Camera& camera = draft.camera;
  const double factor = length(draft.look_at - camera.location) / length(camera.direction);
  if (!(factor > 0 && factor < infinity)) return;
  camera.right *= factor;
  camera.up *= factor;
}

void apply_transform(Reader& in, CameraDraft& draft, const Transform& transform) {
  Camera& camera = draft.camera;
  for (const CameraFunctions** functions : {&camera.locations, &camera.directions}) {
    if (*functions == nullptr) continue;
    CameraFunctions moved = **functions;
    moved.world_from_camera = transform * moved.world_from_camera;
    *functions = in.arena().make(moved);
  }
  camera.location = transform.point(camera.location);
  if (draft.target) draft.target = transform.point(*draft.target);
  for (Vec3* axis : {&camera.direction, &camera.right, &camera.up}) *axis = transform.direction(*axis);
}

template <Projection projection>
void set_projection(Reader&, CameraDraft& draft) {
  draft.camera.projection = projection;
  if (projection == Projection::Spherical && !draft.has_angle) draft.camera.angle_degrees = 360;
  if (projection != Projection::Orthographic) return;
  draft.became_orthographic = true;
  if (draft.acts_at_once) fit_orthographic(draft);
}

void read_cylinder_type(Reader& in, CameraDraft& draft) {
  const Location at = in.location();
  const int type = in.read_int();
  if (type < 1 || type > 4) in.fail(at, "a cylinder camera's type is 1, 2, 3 or 4");
  draft.camera.projection =
      static_cast<Projection>(static_cast<int>(Projection::CylinderVertical) + type - 1);
}

void read_angle(Reader& in, CameraDraft& draft) {
  const Location at = in.location();
  Camera& camera = draft.camera;
  const std::optional<double> angle = in.accept_float();
  if (!angle) return;
  if (*angle < 0) in.fail(at, "a camera's angle cannot be negative");
  camera.angle_degrees = *angle;
  in.skip_comma();
  camera.vertical_angle_degrees = in.accept_float().value_or(*angle / 2);
  draft.has_angle = true;
  if (draft.acts_at_once) apply_angle(in, draft);
}

void read_look_at(Reader& in, CameraDraft& draft) {
  draft.look_at = in.read_vector();
  draft.has_look_at = true;
  if (draft.acts_at_once) apply_look_at(in, draft);
}

template <Vec3 Camera::*axis>
void read_frame_axis(Reader& in, CameraDraft& draft) {
  draft.camera.*axis = in.read_vector();
  draft.has_frame = true;
}

template <Keyword name, Vec3 Camera::*plain, const CameraFunctions* Camera::*computed>
void read_vector_or_functions(Reader& in, CameraDraft& draft) {
  if (in.peek().kind != TokenKind::LeftBrace) {
    draft.camera.*plain = in.read_vector();
    draft.camera.*computed = nullptr;
    return;
  }
  Block block(in, name);
  CameraFunctions functions{};
  for (const Function*& term : functions.terms) {
    in.expect(Keyword::function);
    term = read_point_function(in);
    in.skip_comma();
  }
  block.close();
  draft.camera.*computed = in.arena().make(functions);
}

void read_blur_samples(Reader& in, Lens& lens) {
  lens.least_samples = 0;
  lens.most_samples = in.read_int();
  in.skip_comma();
  if (!in.at_numbers()) return;
  lens.least_samples = lens.most_samples;
  lens.most_samples = std::max(in.read_int(), lens.least_samples);
}

void read_bokeh(Reader& in, Lens& lens) {
  Block block(in, Keyword::bokeh);
  in.expect(Keyword::pigment);
  lens.bokeh = in.arena().make(read_pigment(in));
  block.close();
}

void read_shutter(Reader& in, CameraDraft& draft) {
  const Location at = in.location();
  Interval& shutter = draft.camera.shutter;
  shutter.from = in.read_float();
  in.skip_comma();
  shutter.to = in.read_float();
  if (shutter.empty() || !std::isfinite(shutter.to - shutter.from)) {
    in.fail(at, "a shutter takes the time when it opens, then the time when it closes");
  }
}

void read_mesh_camera(Reader& in, CameraDraft& draft) {
  Block block(in, Keyword::mesh_camera);
  MeshCamera camera{.rays_per_pixel = in.read_int()};
  in.skip_comma();
  const int distribution = in.read_int();
  in.skip_comma();
  if (const double reach = in.accept_float().value_or(0); reach > 1e-10) camera.reach = reach;
  std::vector<MeshCamera::Part> parts;
  for (Location at = in.location(); const std::optional<Object> object = accept_object(in);
       at = in.location()) {
    if (object->shape.as<Mesh>() == nullptr) in.fail(at, "a mesh camera takes only meshes");
    parts.push_back({object->shape.as<Mesh>(), object->parent_from_object});
  }
  if (in.accept(Keyword::smooth)) draft.camera.smooth_mesh = in.read_switch();
  block.close();

  if (distribution < 0 || distribution > 3)
    in.fail(block.location(), "a mesh camera's distribution is 0, 1, 2 or 3");
  if (parts.empty()) in.fail(block.location(), "a mesh camera needs a mesh");
  const int most_rays = distribution == 0   ? static_cast<int>(parts.size())
                        : distribution == 1 ? limits::samples
                                            : 1;
  if (camera.rays_per_pixel < 1 || camera.rays_per_pixel > most_rays) {
    in.fail(block.location(), fmt::format("this mesh camera can send 1 to {} rays per pixel", most_rays));
  }
  camera.distribution = static_cast<MeshCamera::Distribution>(distribution);
  camera.parts = in.arena().adopt(std::move(parts));
  if (camera.distribution == MeshCamera::Distribution::ByUv) camera.index_uvs(in.arena());
  draft.camera.mesh = in.arena().make(camera);
  draft.camera.projection = Projection::Mesh;
}

const Items<CameraDraft>& view_items() {
  static const Items<CameraDraft> items{
      {Keyword::perspective, set_projection<Projection::Perspective>},
      {Keyword::orthographic, set_projection<Projection::Orthographic>},
      {Keyword::fisheye, set_projection<Projection::Fisheye>},
      {Keyword::ultra_wide_angle, set_projection<Projection::UltraWideAngle>},
      {Keyword::omnimax, set_projection<Projection::Omnimax>},
      {Keyword::panoramic, set_projection<Projection::Panoramic>},
      {Keyword::spherical, set_projection<Projection::Spherical>},
      {Keyword::cylinder, read_cylinder_type},
      {Keyword::mesh_camera, read_mesh_camera},
      {Keyword::smooth, [](Reader& in, CameraDraft& d) { d.camera.smooth_mesh = in.read_switch(); }},
      {Keyword::user_defined, set_projection<Projection::UserDefined>},
      {Keyword::location, read_vector_or_functions<Keyword::location, &Camera::location, &Camera::locations>},
      {Keyword::direction,
       read_vector_or_functions<Keyword::direction, &Camera::direction, &Camera::directions>},
      {Keyword::right, read_frame_axis<&Camera::right>},
      {Keyword::up, read_frame_axis<&Camera::up>},
      {Keyword::sky, [](Reader& in, CameraDraft& d) { d.sky = in.read_vector(); }},
      {Keyword::angle, read_angle},
      {Keyword::look_at, read_look_at},
      {Keyword::focal_point, [](Reader& in, CameraDraft& d) { d.focal_point = in.read_vector(); }},
      {Keyword::normal, [](Reader& in, CameraDraft& d) { d.camera.normal = read_normal(in); }},
      {Keyword::shutter, read_shutter},
  };
  return items;
}

const Items<Lens>& lens_items() {
  static const Items<Lens> items{
      {Keyword::aperture, [](Reader& in, Lens& lens) { lens.aperture = in.read_float(); }},
      {Keyword::blur_samples, read_blur_samples},
      {Keyword::confidence, [](Reader& in, Lens& lens) { lens.confidence = in.read_float(); }},
      {Keyword::variance, [](Reader& in, Lens& lens) { lens.variance = in.read_float(); }},
      {Keyword::bokeh, read_bokeh},
  };
  return items;
}

void apply_collected(Reader& in, CameraDraft& draft) {
  if (draft.has_angle) apply_angle(in, draft);
  if (draft.has_look_at) apply_look_at(in, draft);
  if (draft.became_orthographic && draft.camera.projection == Projection::Orthographic &&
      (draft.has_angle || !draft.has_frame)) {
    fit_orthographic(draft);
  }
}

/// A table that reads nothing, but tells the preview where each item starts.
struct CameraItemNotes {
  bool read(Reader& in, Keyword keyword) const {
    Provenance* const provenance = provenance_of(in);
    if (provenance != nullptr && keyword != Keyword::none)
      provenance->camera_items.push_back({keyword, in.location()});
    return false;
  }
  void list(std::vector<Keyword>&) const {}
};

DeclaredCamera read_camera_from(Reader& in, const DeclaredCamera& start) {
  Block block(in, Keyword::camera);
  const auto declared = in.accept_declared<DeclaredCamera>();
  CameraDraft draft{declared ? *declared : start, block.location(), in.version() < 3.5};
  Camera& camera = draft.camera;
  block.read_to_end(CameraItemNotes{}, view_items().into(draft), lens_items().into(camera.lens),
                    EachTransform{[&](const Transform& step) {
                      if (draft.acts_at_once) return apply_transform(in, draft, step);
                      draft.transform = step * draft.transform;
                    }});
  if (!draft.acts_at_once) apply_collected(in, draft);
  camera.lens.focal_distance = length(draft.focal_point - camera.location);
  draft.focus = draft.transform.point(draft.focal_point);
  apply_transform(in, draft, draft.transform);

  if (!is_finite(camera.location + camera.direction + camera.right + camera.up)) {
    in.fail(block.location(), "a value in this camera is infinite or not a number");
  }
  if ((camera.locations != nullptr || camera.directions != nullptr) &&
      camera.projection != Projection::UserDefined)
    in.fail(block.location(), "only a 'user_defined' camera takes functions for its location and direction");
  if (camera.direction == Vec3(0)) in.fail(block.location(), "this camera's direction has no length");
  return static_cast<const DeclaredCamera&>(draft);
}

}  // namespace

DeclaredCamera default_camera(Reader& in) {
  const SceneBuilder& builder = in.builder();
  if (const auto& changed = in.builder().shared<std::optional<DeclaredCamera>>()) return *changed;
  DeclaredCamera initial;
  if (builder.modern_defaults || builder.has_defaults_of_3_8)
    initial.camera.right.x = builder.picture_size.x / builder.picture_size.y;
  return initial;
}

DeclaredCamera read_camera(Reader& in) { return read_camera_from(in, default_camera(in)); }

DeclaredCamera read_scene_camera(Reader& in) {
  DeclaredCamera& latest = in.builder().shared<DeclaredCamera>();
  return latest = in.version() < 3.5 ? read_camera_from(in, latest) : read_camera(in);
}

}  // namespace sdl
