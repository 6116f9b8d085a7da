#include "render/classic/photons.h"

#include <oneapi/tbb/parallel_for.h>

#include "core/arena.h"
#include "core/limits.h"
#include "render/classic/layers.h"
#include "render/classic/media.h"
#include "render/classic/spectrum.h"
#include "render/light_rays.h"
#include "render/optics.h"
#include "render/sampling.h"

namespace sdl::classic {
namespace {

/// Where an endless target matters: around the camera and the scene's finite objects.
Box3 stage_of(const SceneView& scene) {
  Box3 box = scene.solids.trees.empty() ? Box3{} : scene.solids.trees.front().bvh.bounds;
  box.add(scene.camera.location);
  box.add(Vec3(0));
  return box.padded(std::max(1.0, max_component(box.size())));
}

/// The photons that one light sends at the sphere around one target.
struct Beam {
  const Light* light;
  const LightGroup* group;  ///< The one that the light belongs to, if any.
  const PhotonTarget* target;
  Vec3 centre;
  Frame frame;
  double radius;
  double distance;
  double lowest_cosine;  ///< Of the cone, unless the light is parallel.
  std::int64_t count = 0;

  Beam(const SceneView& scene, const Light& source, const LightGroup* owner, const PhotonTarget& aim)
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

struct Harvest {
  std::vector<Photon> surfaces;
  std::vector<Photon> media;
};

/// A photon on its way.
struct Flight {
  Lineage lineage;
  Rgb color;
  double travelled = 0;
  bool deflected = false;  ///< Until it meets its target it is direct light, which shading adds itself.
};

class PhotonTracer {
 public:
  PhotonTracer(const Shared& shared, const Beam& beam, const Vec3& origin, Harvest& harvest)
      : context_(shared),
        scene_(shared.scene),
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
    const Volumes outside{};
    Flight flight{{.from = {&outside}, .kinds = 0}, light.color * share};
    if (light.projected_through != nullptr) {
      HitSink sink(ray, {0, infinity});
      light.projected_through->intersect(sink);
      if (!sink.hit()) return;
      flight.lineage.from.clearance = sink.hit().t;
    }
    fly(ray, flight);
    while (!waiting_.empty()) {
      Waiting next = waiting_.back();
      waiting_.pop_back();
      next.flight.lineage.from.volumes = &next.volumes;
      next.flight.lineage.crossings = 0;
      fly(next.ray, next.flight);
    }
  }

 private:
  /// A photon that has passed so many surfaces that it starts afresh on the stack.
  struct Waiting {
    Ray ray;
    Flight flight;
    Volumes volumes;
  };

  void fly(const Ray& ray, Flight flight) {
    const Lineage& lineage = flight.lineage;
    if (lineage.level > settings_.max_trace_level.value_or(scene_.settings.max_trace_level) ||
        lineage.weight < settings_.adc_bailout.value_or(scene_.settings.adc_bailout) || context_.stopped()) {
      return;
    }
    constexpr int deepest_call = 64;
    if (lineage.crossings > deepest_call) return waiting_.push_back({ray, flight, *lineage.from.volumes});
    HitSink sink(ray, {lineage.from.clearance, infinity}, Query::Nearest, lineage.from.solid);
    scene_.solids.intersect(sink);
    const Hit& hit = sink.hit();
    if (!hit) return;
    if (lineage.from.volumes->all_hollow()) cross_media(ray, hit.t, flight);
    flight.travelled += hit.t;

    const SurfacePoint surface(ray, hit);
    const PhotonFlags& flags = surface.look.photons;
    if (flight.deflected) {
      if (flags.collect != Choice::Off && beam_.lights(surface.look))
        store(harvest_.surfaces, surface.info.point, ray, flight.color, flight.travelled);
      scatter(surface, flight, flags.reflection != Choice::Off, flags.refraction != Choice::Off);
    } else if (flags.spacing > 0 && target_at(surface.info.point) == beam_.target) {
      flight.deflected = true;
      scatter(surface, flight, both_allow(flags.reflection, beam_.light->photon_reflection),
              both_allow(flags.refraction, beam_.light->photon_refraction));
    } else if (flags.pass_through == Choice::On || (hit.solid->hidden_from & ray_kind::shadow) != 0) {
      Volumes beyond = *lineage.from.volumes;
      beyond.toggle(surface.look.volume);
      fly({surface.info.point, ray.direction}, leaving(surface, flight, beyond, Rgb(1), 1));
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

  static Flight leaving(const SurfacePoint& surface, Flight flight, const Volumes& volumes, const Rgb& factor,
                        float weight) {
    const Hit& hit = surface.hit;
    flight.lineage.from = {&volumes, hit.solid, clearance(*hit.solid, surface.info.point, hit.t)};
    flight.lineage.weight *= weight;
    ++flight.lineage.crossings;
    flight.color *= factor;
    return flight;
  }

  void scatter(const SurfacePoint& surface, Flight flight, bool reflects, bool refracts) {
    const Volumes& volumes = *flight.lineage.from.volumes;
    Layers layers;
    surface.for_each_stack([&](std::span<const Layer> stack, const TexturePoint& at, float weight) {
      layers.add_stack(scene_, surface, volumes, stack, at, weight);
    });
    if (volumes.holds(surface.look.volume))
      flight.color *= interior_fade(*surface.look.volume->interior, surface.hit.t);
    if (reflects) {
      for (const Branch& branch : layers.reflections.all()) {
        reflect(surface, branch.normal, leaving(surface, flight, volumes, branch.factor, branch.weight));
      }
    }
    if (!refracts) return;
    Volumes beyond = volumes;
    beyond.toggle(surface.look.volume);
    const Boundary boundary(volumes, beyond);
    for (const Branch& branch : layers.transmissions.all()) {
      Flight next = leaving(surface, flight, beyond, branch.factor, branch.weight);
      const int bands = boundary.disperses() && !next.lineage.dispersed ? boundary.bands : 0;
      if (bands == 0) refract(surface, branch.normal, boundary, volumes, next);
      for (int index = 0; index < bands; ++index) {
        const Band band = spectral_band(index, bands);
        Flight part = next;
        part.lineage.dispersed = true;
        part.lineage.spectral_position = band.position;
        part.color *= band.hue / static_cast<float>(bands);
        refract(surface, branch.normal, boundary, volumes, part);
      }
    }
  }

  void reflect(const SurfacePoint& surface, const Vec3& normal, Flight flight) {
    ++flight.lineage.level;
    fly({surface.info.point, reflection_direction(surface.info.ray_direction, normal, surface.face_normal)},
        flight);
  }

  void refract(const SurfacePoint& surface, const Vec3& normal, const Boundary& boundary,
               const Volumes& before, Flight flight) {
    const auto bent =
        refracted(surface.info.ray_direction, normal, boundary.ratio_at(flight.lineage.spectral_position));
    if (!bent) {
      flight.lineage.from.volumes = &before;
      return reflect(surface, normal, flight);
    }
    if (boundary.bends()) ++flight.lineage.level;
    fly({surface.info.point, *bent}, flight);
  }

  void cross_media(const Ray& ray, double distance, Flight& flight) {
    const MediaList media(*flight.lineage.from.volumes);
    if (media.empty() || !beam_.light->media_interaction) return;
    if (!flight.deflected || settings_.media_steps == 0) {
      flight.color *= media_transmission(context_, media, ray, distance, true);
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
        store(harvest_.media, ray.at(t), ray, flight.color * stride, flight.travelled + t);
      flight.color *= exp(-here.extinction * stride);
    }
  }

  /// A light does not dim with distance unless it fades, so the beam's spreading is cancelled.
  void store(std::vector<Photon>& photons, const Vec3& point, const Ray& ray, const Rgb& color,
             double travelled) {
    const Light& light = *beam_.light;
    const double area =
        beam_.spread() / static_cast<double>(beam_.count) * (light.parallel ? 1 : square(travelled));
    const Photon photon{point - origin_, -ray.direction,
                        color * static_cast<float>(area * fade_share(light, travelled))};
    if (is_finite(photon.offset + photon.power)) photons.push_back(photon);
  }

  Context context_;
  const SceneView& scene_;
  const PhotonSettings& settings_;
  const Beam& beam_;
  Vec3 origin_;
  Harvest& harvest_;
  std::vector<Waiting> waiting_;
};

std::vector<Beam> plan_beams(const Shared& shared) {
  const SceneView& scene = shared.scene;
  std::vector<Beam> beams;
  double demand = 0;
  const auto aim = [&](std::span<const Light> lights, const LightGroup* group) {
    for (const Light& light : lights) {
      for (const PhotonTarget& target : scene.photon_targets) {
        const bool refuses = light.photon_reflection == Choice::Off && light.photon_refraction == Choice::Off;
        const Beam beam(scene, light, group, target);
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
  shared.limits.note_if(wanted > limits::photons, LimitLog::Limit::Photons);
  const double total = std::min<double>(wanted, limits::photons);
  for (Beam& beam : beams) beam.count = static_cast<std::int64_t>(std::ceil(total * beam.demand() / demand));
  return beams;
}

}  // namespace

const PhotonMaps* shoot_photons(Arena& arena, const Shared& shared) {
  const std::vector<Beam> beams = plan_beams(shared);
  if (beams.empty()) return nullptr;
  const Vec3 origin = beams.front().centre;
  Harvest all;
  for (const Beam& beam : beams) {
    constexpr std::int64_t batch = 1024;
    std::vector<Harvest> batches((beam.count + batch - 1) / batch);
    tbb::parallel_for(std::size_t{0}, batches.size(), [&](std::size_t number) {
      PhotonTracer tracer(shared, beam, origin, batches[number]);
      const auto first = static_cast<std::int64_t>(number) * batch;
      for (std::int64_t index = first; index < std::min(first + batch, beam.count); ++index)
        tracer.shoot(index);
    });
    for (const Harvest& harvest : batches) {
      all.surfaces.insert(all.surfaces.end(), harvest.surfaces.begin(), harvest.surfaces.end());
      all.media.insert(all.media.end(), harvest.media.begin(), harvest.media.end());
    }
  }
  const PhotonSettings& settings = *shared.scene.settings.photons;
  return arena.make(PhotonMaps{PhotonMap::build(arena, origin, std::move(all.surfaces), settings,
                                                settings.radius, settings.radius_factor),
                               PhotonMap::build(arena, origin, std::move(all.media), settings,
                                                settings.media_radius, settings.media_radius_factor)});
}

}  // namespace sdl::classic
