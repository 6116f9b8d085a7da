#include "preview/editor/editor.h"

#include <fmt/format.h>

#include "core/error.h"
#include "geometry/shapes/polygon.h"
#include "interpreter/json/scene.h"
#include "preview/editor/pivot.h"
#include "preview/editor/rounding.h"

namespace sdl::preview {

void Editor::read(SceneRequest request, Watcher& watcher, Moves moves) {
  read_with_ = std::move(moves);
  reading_.read(std::move(request), watcher, [this](std::uint32_t shape) { make_moves(shape); });
  stage_ = std::make_unique<Stage>(reading_);
  viewpoint = scenes_viewpoint_ = first_viewpoint(*stage_);
  camera_home_ = CameraHome::of(reading_);
}

void Editor::make_moves(std::uint32_t shape) {
  if (read_with_.empty()) return;
  Positions moved;
  for (VertexId vertex{shape, 0}; vertex.index < reading_.vertex_count(shape); ++vertex.index) {
    const Vec3 position = reading_.position(vertex);
    const auto found = read_with_.find({reading_.spot(vertex), position});
    if (found != read_with_.end() && found->first.position == position) moved[vertex] = found->second;
  }
  if (!moved.empty()) reshaper_.apply_to_new_shape(std::move(moved));
}

Moves Editor::moves_to_read_with() const {
  return reading_.provenance().measures_objects ? edits.moves() : Moves{};
}

Editor::Losses Editor::take_over(const Editor& earlier) {
  Losses losses{edits.take_over(earlier.edits)};
  reshape();
  if (earlier.selection_) selection_ = earlier.selection_->follow(*earlier.stage_, *stage_);
  if (!earlier.viewpoint.is_moved() || earlier.has_saved_view_) return losses;
  // A camera that the user has just changed, in the file or by a slider, is the one that they want to see.
  const bool follows_moves = read_with_ != earlier.read_with_ || earlier.edits.is_saved();
  losses.view = !scenes_viewpoint_.looks_like(earlier.scenes_viewpoint_) && !follows_moves;
  if (!losses.view) viewpoint.follow(earlier.viewpoint);
  return losses;
}

void Editor::reshape() {
  if (reshaper_.apply(edits.positions())) stage_ = std::make_unique<Stage>(reading_);
}

const Scene& Editor::prepare() {
  reshape();
  return stage_->seen_by(viewpoint.camera());
}

CameraText Editor::camera_text() const {
  return {viewpoint, reading_.picture_size(), is_json_scene(reading_.scene_file())};
}

std::string Editor::save_view() {
  const CameraText text = camera_text();
  if (!camera_home_ || !text.exists()) throw InputError("this scene has no place for the view");
  camera_home_->save(reading_, text);
  has_saved_view_ = true;
  return fmt::format("Saved the view to {}.", std::filesystem::path(camera_home_->file).filename().string());
}

void Editor::pick(const Vec2& place) {
  const std::optional<Ray> ray = viewpoint.ray_through(place, reading_.picture_size());
  selection_ = ray ? Selection::along(*stage_, *ray) : std::nullopt;
}

std::vector<Editor::Handle> Editor::handles() const {
  std::vector<Handle> handles;
  if (!selection_ || !selection_->shape) return handles;
  const Positions moved = edits.positions();
  const Transform to_world = world_from_written();
  for (const Cage::Corner& corner : selection_->cage.corners) {
    const VertexId vertex{*selection_->shape, corner.vertex};
    const bool is_moved = moved.contains(vertex);
    const Vec3 position = is_moved ? moved.at(vertex) : reading_.position(vertex);
    const Vec3 point = to_world.point(position);
    const std::optional<Vec2> at = viewpoint.project(point);
    const std::optional<Ray> ray = at ? viewpoint.ray_through(*at, reading_.picture_size()) : std::nullopt;
    const bool is_hidden = ray && stage_->trace(*ray, 0.999 * length(point - ray->origin));
    handles.push_back({corner.name, position, at, is_hidden, is_moved, &corner.source});
  }
  return handles;
}

VertexId Editor::selected_vertex(std::uint32_t name) const {
  if (selection_) {
    for (const Cage::Corner& corner : selection_->cage.corners) {
      if (corner.name == name) return {*selection_->shape, corner.vertex};
    }
  }
  throw InputError("that vertex is no longer selected");
}

Vec3 Editor::current_position(VertexId vertex) const {
  const Positions moved = edits.positions();
  return moved.contains(vertex) ? moved.at(vertex) : reading_.position(vertex);
}

std::optional<Vec3> Editor::polygon_normal() const {
  const Polygon* const polygon = stage_->placements()[selection_->placement].shape.as<Polygon>();
  return polygon != nullptr ? std::optional(polygon->normal) : std::nullopt;
}

void Editor::drag(std::uint32_t name, const Vec2& place, std::uint32_t gesture) {
  const VertexId id = selected_vertex(name);
  const std::optional<Ray> world_ray = viewpoint.ray_through(place, reading_.picture_size());
  if (!world_ray) return;
  const Transform to_world = world_from_written();
  const Ray ray = to_world.inverse().ray(*world_ray);
  const Vec3 written = reading_.position(id);
  const Vec3 current = current_position(id);
  const Vec3 normal = polygon_normal().value_or(to_world.normal_back(viewpoint.camera().direction));
  const double t =
      dot((polygon_normal() ? written : current) - ray.origin, normal) / dot(ray.direction, normal);
  Vec3 to = ray.at(t);
  if (!(t > 0 && max_component(abs(to)) < 1e15)) return;
  to = reshaper_.against_centring(id, to);

  // The file gets no more decimals than the pointer can mean, yet enough to keep a polygon flat.
  const double view_size = viewpoint.width_at(to_world.point(current)) * length(ray.direction);
  const double shape_size = max_component(bounds(stage_->placements()[selection_->placement].shape).size());
  const double scale = shape_size > 0 ? std::min(view_size, shape_size) : view_size;
  for (int axis = 0; axis < 3; ++axis) {
    const double value = rounded(to[axis], scale, 4);
    const auto is_still = [&](const Vec3& old) { return rounded(to[axis] - old[axis], scale, 4) == 0; };
    to[axis] = is_still(written) ? written[axis] : is_still(current) ? current[axis] : value;
  }
  edits.move(id, to, gesture);
}

void Editor::place(std::uint32_t name, int axis, double value, std::uint32_t gesture) {
  const VertexId id = selected_vertex(name);
  Vec3 to = current_position(id);
  const double change = value - to[axis];
  to[axis] = value;
  if (const std::optional<Vec3> normal = polygon_normal(); normal && std::abs((*normal)[axis]) > 1e-9) {
    Vec3 others = abs(*normal);
    others[axis] = 0;
    if (max_component(others) < 1e-3) throw InputError("a polygon's points must stay in its plane");
    const int follower = largest_axis(others);
    const double shift = change * (*normal)[axis] / (*normal)[follower];
    if (shift != 0) to[follower] = rounded(to[follower] - shift, std::abs(shift), 6);
  }
  edits.move(id, to, gesture);
}

}  // namespace sdl::preview
