#include "render/photons/photons.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "core/limits.h"
#include "core/math/sampling.h"
#include "core/memory/arena.h"
#include "render/photons/harvest.h"
#include "render/shading/light_rays.h"
#include "render/shading/media_shadows.h"
#include "render/shading/scattering.h"

namespace sdl {
namespace {

/// Where an endless target matters: around the camera and the scene's finite objects.
Box3 stage_of(const SceneView& scene) {
  Box3 box = scene.solids.trees.empty() ? Box3{} : scene.solids.trees.front().bvh.bounds;
  box.add(scene.camera.location);
  box.add(Vec3(0));
  return box.padded(std::max(1.0, max_component(box.size())));
}

/// The photons that one light sends at the sphere around one target.
struct PhotonBeam {
  const Light* light;
  const LightGroup* group;  ///< The one that the light belongs to, if any.
  const PhotonTarget* target;
  Vec3 centre;
  Frame frame;
  double radius;
  double distance;
  double lowest_cosine;  ///< Of the cone, unless the light is parallel.
  std::int64_t count = 0;

  PhotonBeam(const SceneView& scene, const Light& source, const LightGroup* owner, const PhotonTarget& aim)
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

  bool lights(const Appearance& look) const {
    const LightGroup* around = look.light_group;
    while (around != nullptr && around != group) around = around->outer;
    return around == group;
  }

  /// A solid angle, or for a parallel light an area.
  double spread() const { return light->parallel ? pi * square(radius) : 2 * pi * (1 - lowest_cosine); }
  /// How many photons a scene spacing of 1 asks for.
  double demand() const {
    return spread() * (light->parallel ? 1 : square(distance)) / square(target->flags.spacing);
  }

  /// A sunflower spiral, shaken.
  Ray ray(std::int64_t index, double jitter, Random& random) const {
    const double share = (static_cast<double>(index) + 0.5) / static_cast<double>(count);
    const double turn = 2 * pi * spread_number(static_cast<int>(index), 0);
    const Vec2 around{std::cos(turn), std::sin(turn)};
    const Vec2 shake =
        (random.uniform_pair() - 0.5) * jitter * std::sqrt(spread() / static_cast<double>(count));
    if (light->parallel) {
      return {centre + frame.to_world({around * radius * std::sqrt(share) + shake, -distance}), frame.normal};
    }
    const double cosine = 1 - share * (1 - lowest_cosine);
    const Vec3 direction =
        normalize(frame.to_world({around * std::sqrt(1 - square(cosine)) + shake, cosine}));
    if (!light->photon_area || !light->area.present()) return {light->position, direction};
    const Vec2 last{light->area.first_count - 1, light->area.second_count - 1};
    const Vec3 offset = AreaView(light->area, -frame.normal).offset(random.uniform_pair() * last);
    return {light->position + offset, normalize(direction * distance - offset)};
  }
};

/// A photon on its way.
struct PhotonPath {
  Ray ray;
  Rgb color;
  Volumes volumes;
  const Solid* from = nullptr;
  double clearance = 0;
  double travelled = 0;
  Wavelength wavelength;
  float weight = 1;
  int level = 1;
  bool deflected = false;  ///< Until it meets its target it is direct light, which shading adds itself.
};

class PhotonTracer {
 public:
  PhotonTracer(const RenderSetup& setup, const PhotonBeam& beam, const Vec3& origin, Harvest& harvest)
      : context_(setup),
        scene_(setup.scene),
        settings_(*scene_.settings.photons),
        beam_(beam),
        origin_(origin),
        harvest_(harvest) {}

  void shoot(std::int64_t index) {
    context_.random = Random(static_cast<std::uint64_t>(index));
    Ray ray = beam_.ray(index, settings_.jitter, context_.random);
    const Light& light = *beam_.light;
    const float share = beam_share(light, ray.at(1), {-ray.direction, 1});
    if (share == 0) return;
    PhotonPath path{ray, light.color * share};
    if (light.projected_through != nullptr) {
      HitSink sink(ray, {0, infinity});
      light.projected_through->intersect(sink);
      if (!sink.hit()) return;
      path.clearance = sink.hit().t;
    }
    waiting_.push_back(path);
    while (!waiting_.empty()) {
      path = waiting_.back();
      waiting_.pop_back();
      fly(path);
    }
  }

 private:
  /// Takes a photon to its next surface.
  void fly(PhotonPath& path) {
    if (path.level > settings_.max_trace_level.value_or(scene_.settings.max_trace_level) ||
        path.weight < settings_.adc_bailout.value_or(scene_.settings.adc_bailout) || context_.stopped()) {
      return;
    }
    const Ray& ray = path.ray;
    HitSink sink(ray, {path.clearance, infinity}, Query::Nearest, path.from);
    count_rays(Activity::Photon);
    scene_.solids.intersect(sink);
    const Hit& hit = sink.hit();
    if (!hit) return;
    if (path.volumes.all_hollow()) cross_media(ray, hit.t, path);
    const Vec3 point = ray.at(hit.t);
    path.travelled += hit.t;
    path.from = hit.solid;
    path.clearance = clearance(*hit.solid, point, hit.t);

    const Appearance& look = *hit.solid->appearance;
    const PhotonFlags& flags = look.photons;
    if (path.deflected) {
      if (flags.collect != Choice::Off && beam_.lights(look))
        store(harvest_.surfaces, point, ray, path.color, path.travelled);
      scatter(hit, path, flags.reflection != Choice::Off, flags.refraction != Choice::Off);
    } else if (flags.spacing > 0 && target_at(point) == beam_.target) {
      path.deflected = true;
      scatter(hit, path, both_allow(flags.reflection, beam_.light->photon_reflection),
              both_allow(flags.refraction, beam_.light->photon_refraction));
    } else if (flags.pass_through == Choice::On || (hit.solid->hidden_from & ray_kind::shadow) != 0) {
      path.volumes.toggle(look.volume);
      path.ray.origin = point;
      waiting_.push_back(path);
    }
  }

  /// Where targets' boxes overlap, the first takes the photons, so that no light is counted twice.
  const PhotonTarget* target_at(const Vec3& point) const {
    for (const PhotonTarget& target : scene_.photon_targets) {
      if (!target.box.finite() || target.box.padded(1e-6 * max_component(target.box.size())).contains(point))
        return &target;
    }
    return nullptr;
  }

  void scatter(const Hit& hit, PhotonPath& path, bool reflects, bool refracts) {
    const SurfacePoint surface(path.ray, hit);
    Layers<1> layers(context_.setup, surface, path.volumes);
    surface.for_each_stack([&](const auto&... stack) { layers.add_stack(stack...); });
    const Volume* const volume = surface.look.volume;
    if (path.volumes.holds(volume)) path.color *= interior_fade(*volume->interior, hit.t);
    Volumes beyond = path.volumes;
    beyond.toggle(volume);
    const auto send = [&](const Outgoing<1>& outgoing) {
      if (!(outgoing.weights[0] > 0)) return;
      PhotonPath& next = waiting_.emplace_back(path);
      next.ray = {surface.points[0], outgoing.directions[0]};
      next.color *= outgoing.shares.colors[0];
      next.weight *= outgoing.weights[0];
      next.wavelength = outgoing.wavelength;
      if (outgoing.way != Way::Straight) ++next.level;
      if (outgoing.way != Way::Mirrored) next.volumes = beyond;
    };
    if (refracts)
      transmit(surface, layers, Boundary(path.volumes, beyond), path.wavelength, {}, packet_of(Rgb(1)), send);
    if (reflects) reflect(surface, layers, path.wavelength, send);
  }

  void cross_media(const Ray& ray, double distance, PhotonPath& path) {
    const MediaList media(path.volumes);
    if (media.empty() || !beam_.light->media_interaction) return;
    if (!path.deflected || settings_.media_steps == 0) {
      path.color *= media_transmission(context_, media, ray, distance, true);
      return;
    }
    const double spacing = std::sqrt(beam_.spread() / static_cast<double>(beam_.count)) *
                           (beam_.light->parallel ? 1 : beam_.distance);
    const int steps = static_cast<int>(
        std::clamp<double>(distance / (spacing * settings_.media_factor), 1, settings_.media_steps));
    const auto stride = static_cast<float>(distance / steps);
    for (int i = 0; i < steps && !context_.stopped(); ++i) {
      const double t = (i + context_.random.uniform()) * stride;
      const MediaPoint here = media.at(ray.at(t));
      if (!is_black(here.scattering))
        store(harvest_.media, ray.at(t), ray, path.color * stride, path.travelled + t);
      path.color *= exp(-here.extinction * stride);
    }
  }

  /// A light does not dim with distance unless it fades, so the beam's spreading is cancelled.
  void store(std::vector<Photon>& photons, const Vec3& point, const Ray& ray, const Rgb& color,
             double travelled) {
    const Light& light = *beam_.light;
    const double area =
        beam_.spread() / static_cast<double>(beam_.count) * (light.parallel ? 1 : square(travelled));
    const Rgb power = color * static_cast<float>(area * fade_share(light, travelled));
    if (!is_finite(ray.direction + Vec3(power))) return;
    const Photon photon = Photon::of(point - origin_, -ray.direction, power);
    if (photon.is_finite()) photons.push_back(photon);
  }

  ShadingContext context_;
  const SceneView& scene_;
  const PhotonSettings& settings_;
  const PhotonBeam& beam_;
  Vec3 origin_;
  Harvest& harvest_;
  std::vector<PhotonPath> waiting_;
};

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

Harvest shoot(const RenderSetup& setup, const std::vector<PhotonBeam>& beams,
              const Preparation& preparation) {
  Harvest all{beams.front().centre};
  double total = 0;
  for (const PhotonBeam& beam : beams) total += static_cast<double>(beam.count);
  // Memory that is never touched costs nothing, while a list that grows holds its photons twice for a moment.
  all.surfaces.reserve(static_cast<std::size_t>(std::min(2 * total, 1e7)));
  double shot = 0;
  constexpr std::int64_t batch = 256;
  const std::int64_t wave = 32 * batch * tbb::this_task_arena::max_concurrency();
  for (const PhotonBeam& beam : beams) {
    for (std::int64_t start = 0; start < beam.count && !setup.stop; start += wave) {
      const std::int64_t end = std::min(start + wave, beam.count);
      std::vector<Harvest> batches((end - start + batch - 1) / batch);
      tbb::parallel_for(std::size_t{0}, batches.size(), [&](std::size_t number) {
        PhotonTracer tracer(setup, beam, all.origin, batches[number]);
        const std::int64_t first = start + static_cast<std::int64_t>(number) * batch;
        for (std::int64_t index = first; index < std::min(first + batch, end); ++index) tracer.shoot(index);
      });
      for (const Harvest& harvest : batches) {
        all.surfaces.insert(all.surfaces.end(), harvest.surfaces.begin(), harvest.surfaces.end());
        all.media.insert(all.media.end(), harvest.media.begin(), harvest.media.end());
      }
      shot += static_cast<double>(end - start);
      preparation.on_progress("photons", shot / total);
    }
  }
  return all;
}

}  // namespace

const PhotonMaps* prepare_photons(Arena& arena, const RenderSetup& setup, Preparation& preparation) {
  Harvest all;
  if (!preparation.photons.load([&](std::string_view bytes) { return all.unpack(bytes); })) {
    const std::vector<PhotonBeam> beams = plan_beams(setup);
    if (beams.empty()) return nullptr;
    all = shoot(setup, beams, preparation);
  }
  if (preparation.photons.saves() && !setup.stop) preparation.photons.save(all.packed());
  const PhotonSettings& settings = *setup.scene.settings.photons;
  return arena.make(PhotonMaps{PhotonMap::build(arena, all.origin, std::move(all.surfaces), settings,
                                                settings.radius, settings.radius_factor),
                               PhotonMap::build(arena, all.origin, std::move(all.media), settings,
                                                settings.media_radius, settings.media_radius_factor)});
}

}  // namespace sdl
