#include "preview/editor/stage.h"

#include "scene/contents.h"

namespace sdl::preview {

Stage::Stage(const Reading& reading) : reading_(reading) {
  scene_.settings = reading.scene().settings;
  scene_.light_files = reading.scene().light_files;
  SceneContents& contents = *scene_.contents = *reading.scene().contents;
  const Interval shutter = contents.camera->shutter;
  const auto& statements = reading.provenance().statements;
  std::uint32_t number = 0;
  contents.placed.on_shape = [&](const Solid& solid, const Shape& shape, const Transform& world_from_object,
                                 std::uint32_t trail) {
    placements_.push_back({&solid, shape, number, trail, world_from_object});
  };
  contents.placed.on_use = [&](std::uint32_t use, std::uint32_t outer) {
    trails_.push_back({use, outer});
    return static_cast<std::uint32_t>(trails_.size() - 1);
  };
  // Moving objects come last, as in a plain reading, so that the picture is the same.
  bool has_motion = false;
  for (const bool moving : {false, true}) {
    for (number = 0; number < statements.size(); ++number) {
      const Provenance::Statement& statement = statements[number];
      if (statement.object.moves != moving) continue;
      place(scene_.arena, statement.object, statement.default_texture, moving ? shutter : Interval{0, 0},
            contents.placed);
      has_motion = moving && shutter.from != shutter.to;
    }
  }
  enclosing_.solids = contents.placed.solids;
  enclosing_.bodies = contents.placed.bodies;
  scene_.finish();
  view_ = *scene_.view;
  view_.has_motion = has_motion;
  scene_.view = &view_;
}

const Scene& Stage::seen_by(const Camera& camera) {
  around_camera_ = enclosures_reaching(camera.origins(), enclosing_);
  view_.camera = camera;
  view_.around_camera = around_camera_;
  return scene_;
}

Hit Stage::trace(const Ray& ray, double reach) const {
  HitSink sink(ray, {0, reach});
  view_.solids.intersect(sink, ray_kind::image);
  return sink.hit();
}

Transform Stage::world_from_written(std::size_t placement) const {
  const Placement& placed = placements_[placement];
  const std::optional<std::uint32_t> number = reading_.number_of(placed.shape);
  const Provenance::Points* const points =
      number ? reading_.provenance().shapes[*number].points.get() : nullptr;
  const Mesh* const mesh = placed.shape.as<Mesh>();
  if (mesh == nullptr || points == nullptr || points->patch) return placed.world_from_object;
  return placed.world_from_object * Transform::translation(mesh->origin - points->mesh_origin);
}

Box3 Stage::bounds() const { return view_.solids.trees.empty() ? Box3{} : view_.solids.trees[0].bvh.bounds; }

}  // namespace sdl::preview
