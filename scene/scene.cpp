#include "scene/scene.h"

#include "scene/contents.h"

namespace sdl {
namespace {

/// A group has its own lights, those of the groups around it, and on request the scene's.
std::span<const LightGroup* const> settle_light_groups(Arena& arena, const Placed& placed) {
  std::vector<const LightGroup*> settled;
  for (const Placed::Group& group : placed.light_groups) {
    std::vector<Light> lights = group.lights;
    for (int outer = group.parent; outer >= 0; outer = placed.light_groups[outer].parent) {
      const std::vector<Light>& inherited = placed.light_groups[outer].lights;
      lights.insert(lights.end(), inherited.begin(), inherited.end());
    }
    if (group.global_lights) lights.insert(lights.end(), placed.lights.begin(), placed.lights.end());
    group.group->lights = arena.adopt(std::move(lights));
    group.group->own_light_count = group.lights.size();
    settled.push_back(group.group);
  }
  return arena.adopt(std::move(settled));
}

double clearance_at(const Camera& camera, const Placed& placed) {
  const Box3 origins = camera.origins();
  const double far_out = max_component(abs(camera.location));
  double clearance = 0;
  for (const auto& [solid, box] : placed.solids) {
    const double round_off = 1e-11 * (solid->size + far_out);
    if (round_off > clearance && !overlap(box.padded(round_off), origins).empty()) clearance = round_off;
  }
  return clearance;
}

}  // namespace

std::vector<SceneView::Enclosure> enclosures_reaching(const Box3& origins, const Placed& placed) {
  std::vector<SceneView::Enclosure> found;
  for (const SceneView::Enclosure& body : placed.bodies) {
    if (!overlap(body.inside, origins).empty()) found.push_back(body);
  }
  for (const auto& [solid, box] : placed.solids) {
    if (overlap(box, origins).empty() || !box.finite() || solid->parent != nullptr || solid->inverted)
      continue;
    found.push_back({solid, solid->appearance->volume, box});
  }
  return found;
}

void SceneContents::add(Arena& arena, const Object& object, const Texture* default_texture) {
  if (object.kind != Object::Kind::Light || object.children) placed.object = ++object_count;
  if (object.moves) {
    moving.push_back({object, default_texture, object_count});
    unplaced_shapes += object.shape_count;
  } else {
    place(arena, object, default_texture, {0, 0}, placed);
  }
}

Scene::Scene() : contents(std::make_unique<SceneContents>()) {}
Scene::~Scene() = default;

void Scene::finish() {
  Placed& placed = contents->placed;
  const Camera camera = contents->camera.value_or(Camera{});
  for (const SceneContents::Waiting& waiting : contents->moving) {
    placed.object = waiting.number;
    place(arena, waiting.object, waiting.default_texture, camera.shutter, placed);
  }
  const std::span<const LightGroup* const> light_groups = settle_light_groups(arena, placed);
  // Where targets overlap the first takes the photons, and an endless one spreads them thinly.
  std::stable_partition(placed.photon_targets.begin(), placed.photon_targets.end(),
                        [](const PhotonTarget& target) { return target.box.finite(); });
  counts_ = {placed.solids.size(), placed.lights.size()};
  for (const Placed::Group& group : placed.light_groups) counts_.lights += group.lights.size();

  std::vector<BoxedSolid> emitters;
  std::vector<BoxedSolid> catchers;
  bool has_principled = false;
  for (const BoxedSolid& item : placed.solids) {
    if (item.solid->appearance->emits && !item.box.empty()) emitters.push_back(item);
    if (item.solid->catches_shadows()) catchers.push_back(item);
    has_principled = has_principled || item.solid->appearance->principled;
  }
  SceneView finished{
      .settings = settings,
      .camera = camera,
      .atmosphere = {.background = contents->background.color,
                     .hides_sky = contents->background.no_image || contents->sky.no_image,
                     .sky = contents->sky.pigments,
                     .sky_emission = contents->sky.emission,
                     .sky_from_world = contents->sky.world_from_sky.inverse(),
                     .fogs = arena.adopt(std::move(contents->fogs)),
                     .rainbows = arena.adopt(std::move(contents->rainbows)),
                     .media = arena.adopt(std::move(contents->media))},
      .catchers = Aggregate::build(arena, std::move(catchers)),
      .lights = arena.adopt(std::move(placed.lights)),
      .light_groups = light_groups,
      .around_camera = arena.adopt(enclosures_reaching(camera.origins(), placed)),
      .camera_clearance = clearance_at(camera, placed),
      .emitters = arena.adopt(std::move(emitters)),
      .photon_targets = arena.adopt(std::move(placed.photon_targets)),
      .has_motion = !contents->moving.empty() && camera.shutter.from != camera.shutter.to,
      .has_principled = has_principled,
  };
  finished.solids = Aggregate::build(arena, std::move(placed.solids));
  view = arena.make(finished);
  contents.reset();
}

}  // namespace sdl
