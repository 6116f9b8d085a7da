#include "preview/editor/editor.h"

#include <fmt/format.h>

#include "core/error.h"
#include "geometry/shapes/polygon.h"
#include "preview/editor/rounding.h"
#include "preview/editor/saving.h"
#include "scene/contents.h"

namespace sdl::preview {
namespace {

std::vector<std::size_t> uses_of(const Shape& shape, const Stage& stage) {
  std::vector<std::size_t> uses;
  for (std::size_t i = 0; i < stage.placements().size(); ++i) {
    if (stage.placements()[i].shape == shape) uses.push_back(i);
  }
  return uses;
}

std::string vertices_text(int count) { return count == 1 ? "1 vertex" : fmt::format("{} vertices", count); }

}  // namespace

Editor::Editor(std::unique_ptr<const Reading> reading)
    : reading_(std::move(reading)), stage_(std::make_unique<Stage>(*reading_)) {
  viewpoint = scenes_viewpoint_ = first_viewpoint();
}

/// It turns about `look_at`, or else about what the picture's middle shows.
Viewpoint Editor::first_viewpoint() const {
  const Camera& camera = *reading_->scene().contents->camera;
  const Ray axis{camera.location, normalize(camera.direction)};
  const Vec3 to_target = reading_->provenance().camera_look_at - camera.location;
  const bool looks_at_it = length(cross(to_target, axis.direction)) < 1e-6 * length(to_target) &&
                           reading_->provenance().camera_look_at != Vec3(0, 0, 1);
  for (const double distance : {looks_at_it ? dot(to_target, axis.direction) : 0, stage_->trace(axis).t,
                                dot(stage_->bounds().centre() - axis.origin, axis.direction)}) {
    if (distance > 0 && distance < infinity) return {camera, distance, reading_->provenance().camera_sky};
  }
  return {camera, 1, reading_->provenance().camera_sky};
}

bool Editor::has_camera_of(const Editor& earlier) const {
  const Camera& now = scenes_viewpoint_.camera();
  const Camera& before = earlier.scenes_viewpoint_.camera();
  return now.location == before.location && now.direction == before.direction && now.right == before.right &&
         now.up == before.up;
}

bool Editor::take_over(const Editor& earlier) {
  const std::optional<Selection>& old = earlier.selection_;
  if (const auto shape =
          old && old->shape ? reading_->counterpart(*earlier.reading_, *old->shape) : std::nullopt) {
    const auto before = uses_of(earlier.reading_->provenance().shapes[*old->shape].shape, *earlier.stage_);
    const auto now = uses_of(reading_->provenance().shapes[*shape].shape, *stage_);
    const std::size_t rank = std::find(before.begin(), before.end(), old->placement) - before.begin();
    if (rank < now.size()) select(now[rank], old->point, old->normal, old->written_point);
  }
  return edits.take_over(earlier.edits);
}

const Scene& Editor::prepare() {
  if (reshaper_.apply(edits.positions())) stage_ = std::make_unique<Stage>(*reading_);
  return stage_->seen_by(viewpoint.camera());
}

void Editor::pick(const Vec2& place) {
  selection_.reset();
  const std::optional<Ray> ray = viewpoint.ray_through(place, reading_->picture_size());
  const Hit hit = ray ? stage_->trace(*ray) : Hit{};
  const std::vector<Stage::Placement>& placements = stage_->placements();
  for (std::size_t i = 0; hit && i < placements.size(); ++i) {
    if (placements[i].solid != hit.solid) continue;
    const Vec3 point = ray->at(hit.t);
    return select(i, point, world_surface(hit, point, ray->time).smooth_normal, std::nullopt);
  }
}

void Editor::select(std::size_t placement, const Vec3& point, const Vec3& normal,
                    std::optional<Vec3> written_point) {
  const Stage::Placement& placed = stage_->placements()[placement];
  const std::optional<std::uint32_t> shape = reading_->number_of(placed.shape);
  selection_ = {placement, shape, reading_->describe(shape, placed.statement), point, normal};
  if (!shape) return;
  selection_->written_point = written_point.value_or(world_from_written().inverse().point(point));
  selection_->cage = Cage::around(*reading_, *shape, selection_->written_point);
}

Transform Editor::world_from_written() const {
  const Transform& world_from_object = stage_->placements()[selection_->placement].world_from_object;
  const Provenance::WrittenShape& written = reading_->provenance().shapes[*selection_->shape];
  const Mesh* const mesh = written.shape.as<Mesh>();
  if (mesh == nullptr || !written.points || written.points->patch) return world_from_object;
  return world_from_object * Transform::translation(mesh->origin - written.points->mesh_origin);
}

std::vector<Editor::Handle> Editor::handles() const {
  std::vector<Handle> handles;
  if (!selection_ || !selection_->shape) return handles;
  const Positions moved = edits.positions();
  const Transform to_world = world_from_written();
  for (const Cage::Corner& corner : selection_->cage.corners) {
    const VertexId vertex{*selection_->shape, corner.vertex};
    const bool is_moved = moved.contains(vertex);
    const Vec3 position = is_moved ? moved.at(vertex) : reading_->position(vertex);
    const Vec3 point = to_world.point(position);
    const std::optional<Vec2> at = viewpoint.project(point);
    const std::optional<Ray> ray = at ? viewpoint.ray_through(*at, reading_->picture_size()) : std::nullopt;
    const bool is_hidden = ray && stage_->trace(*ray, 0.999 * length(point - ray->origin));
    handles.push_back({corner.vertex, position, at, is_hidden, is_moved, &corner.source});
  }
  return handles;
}

VertexId Editor::selected_vertex(std::uint32_t vertex) const {
  const auto is_it = [&](const Cage::Corner& corner) { return corner.vertex == vertex; };
  if (!selection_ || std::none_of(selection_->cage.corners.begin(), selection_->cage.corners.end(), is_it)) {
    throw InputError("that vertex is no longer selected");
  }
  return {*selection_->shape, vertex};
}

Vec3 Editor::current_position(VertexId vertex) const {
  const Positions moved = edits.positions();
  return moved.contains(vertex) ? moved.at(vertex) : reading_->position(vertex);
}

std::optional<Vec3> Editor::polygon_normal() const {
  const Polygon* const polygon = stage_->placements()[selection_->placement].shape.as<Polygon>();
  return polygon != nullptr ? std::optional(polygon->normal) : std::nullopt;
}

void Editor::drag(std::uint32_t vertex, const Vec2& place, std::uint32_t gesture) {
  const VertexId id = selected_vertex(vertex);
  const std::optional<Ray> world_ray = viewpoint.ray_through(place, reading_->picture_size());
  if (!world_ray) return;
  const Transform to_world = world_from_written();
  const Ray ray = to_world.inverse().ray(*world_ray);
  const Vec3 written = reading_->position(id);
  const Vec3 current = current_position(id);
  const Vec3 normal = polygon_normal().value_or(to_world.normal_back(viewpoint.camera().direction));
  const double t =
      dot((polygon_normal() ? written : current) - ray.origin, normal) / dot(ray.direction, normal);
  Vec3 to = ray.at(t);
  if (!(t > 0 && max_component(abs(to)) < 1e15)) return;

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

void Editor::place(std::uint32_t vertex, int axis, double value, std::uint32_t gesture) {
  const VertexId id = selected_vertex(vertex);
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

std::string Editor::save() {
  const Edits::Summary summary = edits.summary();
  if (summary.savable == 0) throw InputError("no vertex that can be saved has been moved");
  std::string names;
  for (const std::filesystem::path& file : save_positions(*reading_, edits.savable_positions())) {
    names += (names.empty() ? "" : ", ") + file.filename().string();
  }
  edits.clear();
  const std::string rest =
      fmt::format(" {} could not be saved, and went back.", vertices_text(summary.unsavable));
  return fmt::format("Saved {} to {}.{}", vertices_text(summary.savable), names,
                     summary.unsavable > 0 ? rest : "");
}

}  // namespace sdl::preview
