#include "render/photons/beam.h"

#include "core/limits.h"
#include "core/math/sampling.h"
#include "render/shading/light_rays.h"

namespace sdl {
namespace {

/// Where an endless target matters: around the camera and the scene's finite objects.
Box3 stage_of(const SceneView& scene) {
  Box3 box = scene.solids.trees.empty() ? Box3{} : scene.solids.trees.front().bvh.bounds;
  box.add(scene.camera.location);
  box.add(Vec3(0));
  return box.padded(std::max(1.0, max_component(box.size())));
}

}  // namespace

PhotonBeam::PhotonBeam(const SceneView& scene, const Light& source, const LightGroup* owner,
                       const PhotonTarget& aim)
    : light(&source), group(owner), target(&aim) {
  const Box3 box = aim.box.finite() ? aim.box : stage_of(scene);
  // As in POV-Ray, an endless target gets photons in all directions, spaced as at the origin.
  const bool all_round = !aim.box.finite() && !source.parallel;
  centre = !all_round ? box.centre() : source.position != Vec3(0) ? Vec3(0) : Vec3(0, 0, 1);
  const LightRay back = ray_to_light(source, centre);
  frame = Frame::around(-back.direction);
  radius = length(box.size()) / 2;
  distance = back.distance;
  lowest_cosine = distance > radius && !all_round ? std::sqrt(1 - square(radius / distance)) : -1;
}

double PhotonBeam::turn_of(std::int64_t index) { return spread_number(static_cast<int>(index), 0); }

Ray PhotonBeam::ray(std::int64_t index, double jitter, Random& random) const {
  const double share = (static_cast<double>(index) + 0.5) / static_cast<double>(count);
  const double turn = 2 * pi * turn_of(index);
  const Vec2 around{std::cos(turn), std::sin(turn)};
  const Vec2 shake =
      (random.uniform_pair() - 0.5) * jitter * std::sqrt(spread() / static_cast<double>(count));
  if (light->parallel) {
    return {centre + frame.to_world({around * radius * std::sqrt(share) + shake, -distance}), frame.normal};
  }
  const double cosine = 1 - share * (1 - lowest_cosine);
  const Vec3 direction = normalize(frame.to_world({around * std::sqrt(1 - square(cosine)) + shake, cosine}));
  if (!light->photon_area || !light->area.present()) return {light->position, direction};
  const Vec2 last{light->area.first_count - 1, light->area.second_count - 1};
  const Vec3 offset = AreaView(light->area, -frame.normal).offset(random.uniform_pair() * last);
  return {light->position + offset, normalize(direction * distance - offset)};
}

std::vector<PhotonBeam> plan_beams(const RenderSetup& setup) {
  const SceneView& scene = setup.scene;
  std::vector<PhotonBeam> beams;
  double demand = 0;
  const auto aim = [&](std::span<const Light> lights, const LightGroup* group) {
    for (const Light& light : lights) {
      for (const PhotonTarget& target : scene.photon_targets) {
        const bool refuses = light.photon_reflection == Choice::Off && light.photon_refraction == Choice::Off;
        const PhotonBeam beam(scene, light, group, target);
        if (light.kind == Light::Kind::Shadowless || refuses || !std::isnormal(beam.demand())) continue;
        beams.push_back(beam);
        demand += beam.demand();
      }
    }
  };
  aim(scene.lights, nullptr);
  for (const LightGroup* group : scene.light_groups) aim(group->lights.first(group->own_light_count), group);
  const PhotonSettings& settings = *scene.settings.photons;
  // `count` is of photons that land, and about this many are shot for each.
  constexpr double shot_per_landed = 2;
  const double wanted = settings.count > 0     ? shot_per_landed * settings.count
                        : settings.spacing > 0 ? demand / square(settings.spacing)
                                               : 0;
  setup.limits.note_if(wanted > limits::photons, LimitLog::Limit::Photons);
  const double total = std::min<double>(wanted, limits::photons);
  for (PhotonBeam& beam : beams)
    beam.count = static_cast<std::int64_t>(std::ceil(total * beam.demand() / demand));
  return beams;
}

}  // namespace sdl
