#include "render/path/lights/direct_light.h"

#include "core/math/sampling.h"
#include "render/path/lights/caustics.h"
#include "render/path/lights/light_samples.h"
#include "render/path/scattering/medium.h"
#include "render/shading/optics.h"
#include "render/shading/reflectance.h"
#include "render/shading/shadow_meter.h"

namespace sdl::path {
namespace {

/// A straight line from a vertex toward a light.
class ShadowRay {
 public:
  SDL_KERNEL ShadowRay(PathContext& context, const Vertex& vertex, const Vec3& direction, RayKinds kinds)
      : context_(context),
        vertex_(vertex),
        from_(vertex.from),
        ray_{vertex.receiver.point, direction, vertex.arriving.time},
        kinds_(kinds) {}

  /// What arrives from `distance` away. Refraction stops it: bounce rays find the light that comes that way.
  SDL_KERNEL Rgb transmission(double distance) {
    count_rays(Activity::Shadow);
    const SceneView& scene = context_.scene;
    const HitSink sink(ray_, {from_.clearance, distance}, Query::AnyOpaque, from_.solid);
    const Hit first = context_.intersect(sink, kinds_);
    if (first && first.solid->opaque) return Rgb(0);
    if (!first && !context_.world.has_media && scene.atmosphere.fogs.empty() &&
        from_.volumes->all().empty() &&
        (vertex_.bsdf == nullptr || !vertex_.bsdf->refracts_from(ray_.direction)))
      return Rgb(1);
    return through_clear_things(distance, first);
  }

  SDL_KERNEL [[gnu::noinline]] Rgb through_clear_things(double distance, const Hit& first) {
    const SceneView& scene = context_.scene;
    return along_stretches(
        distance, first, [&](const Ray& ray, double length, const Hit& end, const Volumes& volumes) {
          Rgb through = haze(scene, volumes, ray, length).transmission;
          if (end)
            through *= PhysicalMaterial(context_.world.setup, ray, end, volumes, random().uniform())
                           .bsdf()
                           .clear_share();
          if (!context_.world.has_media || is_black(through)) return through;
          return through * Medium(volumes, scene.atmosphere.media).transmission(ray, length, random());
        });
  }

  /// Media around a `light_source` dim it only if it asks for that, as under the classic integrator.
  SDL_KERNEL Rgb media_transmission(const Light& light, double distance) {
    const bool attenuates = light.media_attenuation && light.media_interaction;
    const std::span<const Media> air =
        attenuates ? context_.scene.atmosphere.media : std::span<const Media>();
    const Hit first =
        context_.intersect({ray_, {from_.clearance, distance}, Query::Nearest, from_.solid}, kinds_);
    return along_stretches(
        distance, first, [&](const Ray& ray, double length, const Hit& end, const Volumes& volumes) {
          return end || attenuates ? Medium(volumes, air).transmission(ray, length, random()) : Rgb(1);
        });
  }

 private:
  SDL_KERNEL Random& random() { return context_.sampler.random; }

  template <class Share>
  SDL_KERNEL Rgb along_stretches(double distance, const Hit& first, Share share) {
    return sdl::along_stretches(
        context_.shading, ray_, distance, first, vertex_.volumes_toward(ray_.direction),
        [&](const Ray& ray, double length, const Hit& end, const Volumes& volumes) {
          return share(ray, std::min(length, end ? infinity : endless_ray), end, volumes);
        },
        [&](const Ray& ray, const Interval& range, const Solid* origin) {
          return context_.intersect({ray, range, Query::Nearest, origin}, kinds_);
        });
  }

  PathContext& context_;
  const Vertex& vertex_;
  const Departure& from_;
  Ray ray_;
  RayKinds kinds_;
};

/// A shadow ray must see what the bounce ray that it stands in for would see.
SDL_KERNEL RayKinds shadow_kinds(const Response& response, Random& random) {
  const bool glossy = response.glossy_share > 0 && random.uniform() < response.glossy_share;
  return glossy ? ray_kind::reflection : ray_kind::radiosity | ray_kind::shadow;
}

/// A ray toward an emitter, and the share of the tries that it stands for.
struct Shot {
  Ray ray;
  float share;
};

/// A try tests only the emitter's own solid, so it costs much less than the shadow ray of a hit.
SDL_KERNEL Shot shoot_at(const Emitter& emitter, PathContext& context, const Vertex& vertex,
                         const Vec2& first) {
  const auto aimed = [&](const Vec2& numbers) {
    const Vec3& point = vertex.receiver.point;
    return Ray{point, emitter.aim(point, vertex.arriving.time, numbers), vertex.arriving.time};
  };
  Shot shot{aimed(first), 1};
  if (emitter.tries == 1) return shot;
  int hits = 0;
  for (int i = 0; i < emitter.tries; ++i) {
    const Ray ray = i == 0 ? shot.ray : aimed(context.sampler.random.uniform_pair());
    const Hit hit = emitter.next_hit(ray, vertex.from.clearance, vertex.from.solid);
    if (!hit || (hit.solid->opaque && context.world.emitters.find(ray, hit) != &emitter)) continue;
    if (hits++ == 0) shot.ray = ray;
  }
  return {shot.ray, static_cast<float>(hits) / static_cast<float>(emitter.tries)};
}

SDL_KERNEL Rgb reflected_from_lamp(PathContext& context, const Vertex& vertex, const Vec3& toward,
                                   bool shines) {
  const PhysicalMaterial& material = *vertex.shading;
  const SurfacePoint& surface = material.surface;
  Reflectance<1> reflectance{
      context.scene, material.layers(), surface.directions, 1, surface.look.double_illuminate, false};
  // Few bounces would find a sharp highlight, and each would leave a firefly. A blurred one sheds as much
  // light.
  if (vertex.lights_matt_surface) reflectance.least_alpha = 0.3F;
  Packet<std::uint64_t, 1> random = packet_of(context.shading.random.state());
  Packet<Rgb, 1> reflected;
  reflectance.find(packet_of(toward), packet_of(1.0F), shines, random, reflected);
  context.shading.random = Random::at(random[0]);
  return reflected[0];
}

SDL_KERNEL Rgb glow_in_rough_glass(PathContext& context, const Vertex& vertex, const LampSample& sample) {
  const Rgb response = vertex.respond(sample.shines_from).value * static_cast<float>(pi);
  if (is_black(response) || sample.light->projected_through != nullptr) return Rgb(0);
  return response * sample.color *
         ShadowRay(context, vertex, sample.to_point.direction, ray_kind::shadow)
             .transmission(shadow_ray_end(sample.to_point.distance));
}

SDL_KERNEL [[gnu::noinline]] Rgb from_lamp(PathContext& context, const Vertex& vertex,
                                           const LampSample& sample) {
  if (is_black(sample.color)) return Rgb(0);
  const Light& light = *sample.light;
  const Doing<Activity::Lighting> doing(light.site);
  const bool casts_shadows = light.kind != Light::Kind::Shadowless;
  // A white matt surface shows a light's own colour, so the irradiance is π times that.
  // Its light reaches matt surfaces straight through glass, and must not come a second way.
  if (casts_shadows && vertex.bsdf != nullptr && !vertex.lights_matt_surface &&
      vertex.bsdf->refracts_from(sample.shines_from))
    return glow_in_rough_glass(context, vertex, sample);
  const Rgb response = vertex.media != nullptr
                           ? vertex.respond(sample.shines_from).value * static_cast<float>(pi)
                           : reflected_from_lamp(context, vertex, sample.shines_from, casts_shadows);
  if (is_black(response)) return response;
  ++context.rays;
  const Rgb lit = response * shadowed(context.shading, light,
                                      {vertex.receiver.point, vertex.arriving.time, vertex.from,
                                       collects_photons(context.world, vertex)},
                                      sample.to_point, sample.color);
  if (!context.world.has_media || !casts_shadows || is_black(lit) || sample.to_point.distance <= 0)
    return lit;
  return lit * ShadowRay(context, vertex, sample.to_point.direction, ray_kind::shadow)
                   .media_transmission(light, sample.to_point.distance);
}

/// Samples each kind of light on a point of a `shadow_catcher`.
class CaughtLight {
 public:
  SDL_KERNEL CaughtLight(PathContext& context, const Ray& ray, const Hit& hit, const Volumes& volumes)
      : context_(context),
        world_(context.world),
        meter_(context.shading, ray, hit, volumes),
        vertex_{{meter_.receiver.point, meter_.surface.face_normals[0]}, ray, meter_.receiver.from} {}

  SDL_KERNEL Rgb share() {
    const Sampler& sampler = context_.sampler;
    for (const Light& light : context_.scene.lights_on(meter_.surface.look)) {
      const LampSample lamp(light, vertex_.receiver.point, false, sampler.pair(Draw::LampPoint));
      add(light, lamp.to_point, lamp.color * meter_.cosine_to(lamp.shines_from));
    }
    const Frame frame = Frame::around(meter_.surface.normals()[0]);
    for (int i = 0; i < samples; ++i) {
      const auto numbers = [&](Draw use) { return spread_point(i, sampler.pair(use)); };
      add_sky(normalize(frame.to_world(square_to_cosine_hemisphere(numbers(Draw::Direction)))));
      if (!world_.sky.empty()) add_sky(world_.sky.sample(numbers(Draw::Sky)));
      if (!world_.emitters.empty())
        add_emitter(spread_number(i, sampler.number(Draw::Emitter)), numbers(Draw::EmitterPoint));
    }
    return meter_.share();
  }

 private:
  /// The share is a ratio of two estimates, which is fair only if each has some samples.
  static constexpr int samples = 8;

  SDL_KERNEL void add(const Light& light, const LightRay& way, const Rgb& color) {
    if (is_black(color)) return;
    ++context_.rays;
    const bool meets_media = world_.has_media && light.kind != Light::Kind::Shadowless && way.distance > 0;
    meter_.add(light, way, color,
               meets_media ? ShadowRay(context_, vertex_, way.direction, ray_kind::shadow)
                                 .media_transmission(Light{}, way.distance)
                           : Rgb(1));
  }

  SDL_KERNEL void add_sampled(const LightRay& way, const Rgb& radiance, double density) {
    if (density > 0 && density < infinity)
      add(Light{}, way,
          radiance * static_cast<float>(meter_.cosine_to(way.direction) / (pi * samples * density)));
  }

  SDL_KERNEL Rgb emission_at(const Ray& ray, const Hit& hit) {
    if (!hit || !hit.solid->appearance->emits) return Rgb(0);
    return emission_of(context_, ray, hit, *vertex_.from.volumes);
  }

  SDL_KERNEL void add_sky(const Vec3& direction) {
    const Rgb radiance = sky_color(context_.scene, direction).color;
    if (is_black(radiance)) return;
    if (!context_.scene.emitters.empty()) {
      // A lamp hides some sky, but is not what the shadow is wanted of.
      const Ray ray{vertex_.receiver.point, direction, vertex_.arriving.time};
      const HitSink sink(ray, {vertex_.from.clearance, infinity}, Query::Nearest, vertex_.from.solid);
      if (!is_black(emission_at(ray, context_.intersect(sink, ray_kind::shadow)))) return;
    }
    add_sampled({direction, endless_ray}, radiance,
                meter_.cosine_to(direction) / pi + world_.sky.density(direction));
  }

  SDL_KERNEL void add_emitter(double number, const Vec2& numbers) {
    const std::optional<Emitters::Choice> choice = world_.emitters.choose(vertex_.receiver, number);
    if (!choice) return;
    const Emitter& emitter = *choice->emitter;
    const Vec3& point = vertex_.receiver.point;
    const Ray ray{point, emitter.aim(point, vertex_.arriving.time, numbers), vertex_.arriving.time};
    const Hit hit = emitter.next_hit(ray, vertex_.from.clearance, vertex_.from.solid);
    if (!hit || (hit.solid->hidden_from & ray_kind::radiosity) != 0 ||
        world_.emitters.find(ray, hit) != &emitter)
      return;
    add_sampled({ray.direction, short_of(ray, hit)}, emission_at(ray, hit),
                choice->chance * emitter.density(ray));
  }

  PathContext& context_;
  const World& world_;
  ShadowMeter meter_;
  const Vertex vertex_;
};

}  // namespace

SDL_LARGE_KERNEL Rgb emission_of(PathContext& context, const Ray& ray, const Hit& hit,
                                 const Volumes& volumes) {
  const Layer* const plain = only_plain_layer(*hit.solid->appearance);
  if (plain != nullptr && hit.solid->opaque && plain->finish->fresnel == 0)
    return plain->pigment.color.rgb * plain->finish->emission;
  return PhysicalMaterial(context.world.setup, ray, hit, volumes, context.sampler.random.uniform())
      .emission();
}

SDL_KERNEL Rgb from_emitter(PathContext& context, const Vertex& vertex, Vec2 numbers, int samples) {
  const Emitters& emitters = context.world.emitters;
  Sampler& sampler = context.sampler;
  // What the choice leaves of its number goes on to the point, so that points are even across a lamp's faces.
  const std::optional<Emitters::Choice> choice = emitters.choose(vertex.receiver, numbers.x);
  if (!choice) return Rgb(0);
  const Emitter& emitter = *choice->emitter;
  const Solid& solid = *emitter.solid;
  const auto [ray, share] = shoot_at(emitter, context, vertex, numbers);
  if (share == 0) return Rgb(0);
  const Response response = vertex.respond(ray.direction);
  if (!(response.density > 0)) return Rgb(0);
  // Objects without shadows still hide each other, or such an emitter would shine through itself.
  const RayKinds kinds = shadow_kinds(response, sampler.random) & ~(solid.hidden_from & ray_kind::shadow);
  if ((solid.hidden_from & kinds) != 0) return Rgb(0);

  Rgb arriving(0);
  Hit hit = emitter.next_hit(ray, vertex.from.clearance, vertex.from.solid);
  while (hit && !context.shading.stopped()) {
    const double gap = clearance(solid, ray.at(hit.t), hit.t);
    if (emitters.is_on(emitter, ray, hit)) {
      const Rgb through = ShadowRay(context, vertex, ray.direction, kinds).transmission(short_of(ray, hit));
      if (is_black(through)) break;
      arriving += through * emission_of(context, ray, hit, *vertex.from.volumes);
    }
    hit = solid.opaque ? Hit{} : emitter.next_hit(ray, hit.t + gap, &solid);
  }
  return is_black(arriving)
             ? arriving
             : arriving * share * weighed(response, samples * choice->chance * emitter.density(ray));
}

SDL_KERNEL Rgb from_sky(PathContext& context, const Vertex& vertex) {
  const SkySampler& sky = context.world.sky;
  const Vec3 direction = sky.sample(context.sampler.pair(Draw::Sky));
  const Response response = vertex.respond(direction);
  if (!(response.density > 0)) return Rgb(0);
  const Rgb through = ShadowRay(context, vertex, direction, shadow_kinds(response, context.sampler.random))
                          .transmission(infinity);
  if (is_black(through)) return through;
  return through * sky_color(context.scene, direction).color * weighed(response, sky.density(direction));
}

SDL_KERNEL [[gnu::noinline]] Rgb unshadowed_share(PathContext& context, const Ray& ray, const Hit& hit,
                                                  const Volumes& volumes) {
  return CaughtLight(context, ray, hit, volumes).share();
}

SDL_KERNEL Response Vertex::respond(const Vec3& direction) const {
  if (media == nullptr) return bsdf->respond(direction);
  const double density = phase_density(*media, dot(arriving.direction, direction));
  return {Rgb(static_cast<float>(density)), density};
}

SDL_KERNEL Volumes Vertex::volumes_toward(const Vec3& direction) const {
  Volumes volumes = *from.volumes;
  if (bsdf != nullptr && bsdf->refracts_from(direction)) volumes.toggle(from.solid->appearance->volume);
  return volumes;
}

SDL_KERNEL int emitter_samples(const World& world, bool lights_matt_surface) {
  if (world.emitters.empty()) return 0;
  // Among many, the choice of one is most of the noise on the first matt surface.
  return !lights_matt_surface && world.emitters.solid_count() >= 8 ? 3 : 1;
}

SDL_KERNEL [[gnu::flatten]] Rgb from_emitters_and_sky(PathContext& context, const Vertex& vertex) {
  Rgb sum(0);
  for (int i = 0, samples = emitter_samples(context.world, vertex.lights_matt_surface); i < samples; ++i)
    sum +=
        from_emitter(context, vertex, context.sampler.for_try(i, samples).pair(Draw::EmitterPoint), samples);
  if (!context.world.sky.empty()) sum += from_sky(context, vertex);
  return sum;
}

SDL_KERNEL Rgb from_lamps(PathContext& context, const Vertex& vertex, std::size_t most_rays) {
  const std::span<const Light> lights =
      vertex.media != nullptr ? context.scene.lights : context.scene.lights_on(vertex.shading->surface.look);
  Rgb sum(0);
  for_each_lamp_sample(
      lights, vertex.receiver, vertex.media != nullptr, context.sampler, most_rays,
      [&](const LampSample& sample, float weight) { sum += from_lamp(context, vertex, sample) * weight; });
  return sum;
}

SDL_KERNEL Veil haze(const SceneView& scene, const Volumes& volumes, const Ray& ray, double length) {
  Veil veil = scene.atmosphere.fogs.empty() || !volumes.all_hollow() ? Veil{} : fog_veil(scene, ray, length);
  // A ray that never leaves a volume has only passed through an open sheet.
  if (volumes.newest() != nullptr && length < endless_ray)
    veil.transmission *= interior_fade(*volumes.newest()->interior, length);
  return veil;
}

}  // namespace sdl::path
