#include "render/path/tracer.h"

#include <utility>

#include "render/path/lights/caustics.h"
#include "render/path/lights/direct_light.h"
#include "render/path/scattering/medium.h"
#include "render/shading/spectrum.h"
#include "scene/mesh_camera.h"

namespace sdl::path {
namespace {

SDL_KERNEL double reach_of(const Camera& camera) {
  return camera.mesh != nullptr ? camera.mesh->reach : infinity;
}

SDL_KERNEL bool may_blend(const Appearance& look) {
  return look.shape_has_textures || look.cutaway != nullptr || look.inside.texture != nullptr ||
         look.outside.texture->pattern != nullptr;
}

class Path {
 public:
  SDL_KERNEL Path(PathContext& context, PathState& state, const Volumes& volumes)
      : context_(context),
        world_(context.world),
        sampler_(context.sampler),
        path_(state),
        volumes_(volumes) {}

  SDL_KERNEL void follow(double reach = infinity) {
    do {
      sampler_.next_vertex();
    } while (step(next_hit(std::exchange(reach, infinity))));
  }

  /// `hit` is the first, and becomes the one that it stops at.
  bool follow_to_matt_solid(Hit& hit) {
    while (step(hit)) {
      sampler_.next_vertex();
      hit = next_hit(infinity);
      if (hit && duty_ == Duty::Everything && volumes_.all().empty() && is_matt(world_.scene, *hit.solid))
        return true;
    }
    return false;
  }

 private:
  /// An object without a shadow splits a path in two, so that it is seen and yet hides no light.
  enum class Duty : std::uint8_t { Everything, DirectLightOnly, AllButDirectLight };

  SDL_KERNEL Hit next_hit(double reach, RayKinds also_hidden = 0) {
    const HitSink sink(path_.ray, {path_.clearance, reach}, Query::Nearest, path_.last_solid);
    const RayKinds kinds = path_.kinds | also_hidden;
    count_rays(counted_as_, also_hidden == 0 ? 1 : 0);
    const Hit hit = context_.intersect(sink, kinds);
    return world_.has_media ? wall_in_place_of(hit, world_.scene, sink, volumes_, kinds) : hit;
  }

  /// Each of these returns whether the path goes on.
  SDL_KERNEL bool step(Hit hit) {
    if (path_.bounces == 0 && hit && hit.solid->catches_shadows()) {
      path_.throughput *= unshadowed_share(context_, path_.ray, hit, volumes_);
      sampler_.next_vertex();
      hit = next_hit(path_.last_solid == nullptr ? reach_of(world_.scene.camera) : infinity,
                     ray_kind::behind_catchers);
    }
    MediumSample flight{hit ? hit.t : endless_ray};
    if (world_.has_media) {
      if (const Medium medium(volumes_, world_.scene.atmosphere.media); !medium.empty()) {
        flight = medium.fly(path_.ray, flight.distance, path_.throughput, sampler_.pair(Draw::Flight),
                            sampler_.random);
      }
    }
    cross_air(flight);
    if (!(sum_of_magnitudes(path_.throughput) > 0)) return false;
    if (flight.scatterer != nullptr) return scatter_in(*flight.scatterer, path_.ray.at(flight.distance));
    if (hit) return meet_surface(hit);
    meet_sky();
    return false;
  }

  SDL_KERNEL void cross_air(const MediumSample& flight) {
    const auto pass = [&](const Veil& veil) {
      if (duty_ != Duty::DirectLightOnly) add_found(veil.glow);
      path_.throughput *= veil.transmission;
    };
    pass(haze(world_.scene, volumes_, path_.ray, flight.distance));
    // Shadow rays know nothing of rainbows.
    if (!path_.mis && volumes_.all_hollow()) {
      for (const Rainbow& rainbow : world_.scene.atmosphere.rainbows)
        pass(rainbow_veil(rainbow, path_.ray, flight.distance, sampler_.random));
    }
    pass({flight.weight, flight.glow});
  }

  SDL_KERNEL void meet_sky() {
    if (duty_ == Duty::AllButDirectLight) return;
    const Pixel sky = path_.bounces == 0 && world_.scene.atmosphere.hides_sky
                          ? hidden_sky(world_.settings.alpha)
                          : sky_color(world_.scene, path_.ray.direction,
                                      world_.settings.alpha && path_.kinds == ray_kind::image);
    add_found(sky.color, path_.share_of_sky(world_.sky));
    path_.seen.transparency += grey(path_.throughput) * sky.transparency;
  }

  SDL_KERNEL bool meet_surface(const Hit& hit) {
    const bool casts_shadow = (hit.solid->hidden_from & ray_kind::shadow) == 0;
    if (!casts_shadow && duty_ == Duty::Everything && path_.mis && path_.kinds == ray_kind::radiosity)
      look_behind(hit);
    const bool emits = hit.solid->appearance->emits && (duty_ != Duty::AllButDirectLight || !casts_shadow);
    if (!may_bounce() && hit.solid->opaque && !emits) return false;

    const PhysicalMaterial shading(world_.setup, path_.ray, hit, volumes_,
                                   may_blend(*hit.solid->appearance) ? sampler_.number(Draw::Texture) : 0);
    if (emits) add_found(shading.emission(), emitter_share(hit));
    const Bsdf bsdf = shading.bsdf(path_.band);
    if (!may_bounce()) {
      path_.throughput *= bsdf.clear_share();
      return !is_black(path_.throughput) && pass_through(hit);
    }
    const Vec3 point = shading.surface.points[0];
    const Vertex vertex{{point, bsdf.facing()},
                        path_.ray,
                        {&volumes_, hit.solid, clearance(*hit.solid, point, hit.t)},
                        &shading,
                        &bsdf,
                        nullptr,
                        path_.met_matt_surface};
    if (bsdf.has_rough_lobe()) gather_light(vertex);
    return !bsdf.lobes().empty() && leave_surface(vertex, hit);
  }

  SDL_KERNEL bool leave_surface(const Vertex& vertex, const Hit& hit) {
    const Bsdf& bsdf = *vertex.bsdf;
    const Lobe& lobe =
        bsdf.lobes().size() == 1 ? bsdf.lobes().front() : bsdf.choose(sampler_.number(Draw::Lobe));
    path_.throughput *= lobe.albedo / bsdf.chance_of(lobe);
    counted_as_ = lobe.is_diffuse()                                         ? Activity::Diffuse
                  : lobe.kind == Lobe::Kind::Glass || lobe.always_crosses() ? Activity::Transmitted
                                                                            : Activity::Mirrored;
    if (lobe.kind == Lobe::Kind::Clear) return pass_through(hit);
    if (lobe.disperses && !std::exchange(path_.dispersed, true))
      path_.throughput *= spectral_band(path_.band, spectral_bands).hue;

    const bool is_glass = lobe.kind == Lobe::Kind::Glass;
    const Vec3 direction = bsdf.sample(lobe, lobe.is_rough() ? sampler_.pair(Draw::Direction) : Vec2(0),
                                       is_glass ? sampler_.number(Draw::Crossing) : 0);
    if (direction == Vec3(0)) return false;
    path_.throughput *= bsdf.tint(lobe, direction);
    if (lobe.always_crosses() || (is_glass && bsdf.refracts_from(direction))) {
      volumes_.toggle(hit.solid->appearance->volume);
      world_.setup.limits.check(volumes_);
    }
    if (lobe.is_rough())
      return scatter(vertex, direction, lobe.is_diffuse() ? ray_kind::radiosity : ray_kind::reflection);
    if (!lobe.always_crosses()) {
      path_.kinds = (path_.kinds & ~ray_kind::image) | ray_kind::reflection;
    }
    path_.mis.reset();
    return bounce(vertex, direction);
  }

  SDL_KERNEL [[gnu::noinline]] bool scatter_in(const Media& media, const Vec3& point) {
    if (!may_bounce()) return false;
    const Vertex vertex{{point, Vec3(0)}, path_.ray, {&volumes_}, nullptr, nullptr, &media};
    counted_as_ = Activity::Diffuse;
    gather_light(vertex);
    return scatter(vertex, sample_phase(media, path_.ray.direction, sampler_.pair(Draw::Direction)),
                   ray_kind::radiosity);
  }

  SDL_KERNEL void gather_light(const Vertex& vertex) {
    path_.add_gathered(world_.settings, from_emitters_and_sky(context_, vertex) +
                                            from_lamps(context_, vertex, path_.most_lamp_rays()));
    if (collects_photons(world_, vertex)) path_.add_gathered(world_.settings, from_photons(world_, vertex));
  }

  SDL_KERNEL bool scatter(const Vertex& vertex, const Vec3& direction, RayKinds kinds) {
    path_.scatter({vertex.receiver, vertex.respond(direction).density,
                   emitter_samples(world_, vertex.lights_matt_surface)},
                  kinds);
    duty_ = Duty::Everything;
    return path_.mis->density > 0 && bounce(vertex, direction);
  }

  SDL_KERNEL bool bounce(const Vertex& vertex, const Vec3& direction) {
    return path_.bounce(vertex.receiver.point, direction, vertex.from.solid, vertex.from.clearance,
                        [&] { return sampler_.number(Draw::Roulette); });
  }

  SDL_KERNEL bool pass_through(const Hit& hit) {
    volumes_.toggle(hit.solid->appearance->volume);
    path_.ray.origin = path_.ray.at(hit.t);
    path_.last_solid = hit.solid;
    path_.clearance = clearance(*hit.solid, path_.ray.origin, hit.t);
    world_.setup.limits.check(volumes_);
    return !context_.shading.stopped();
  }

  SDL_KERNEL [[gnu::noinline]] void look_behind(const Hit& hit) {
    PathState state = path_;
    state.seen = {};
    state.kinds |= ray_kind::shadow;
    state.ray.origin = path_.ray.at(hit.t);
    state.last_solid = nullptr;
    // What lies in the very same surface is still to be found.
    state.clearance = -clearance(*hit.solid, state.ray.origin, hit.t);
    Path behind(context_, state, volumes_);
    behind.duty_ = Duty::DirectLightOnly;
    behind.counted_as_ = counted_as_;
    behind.follow();
    path_.seen.color += state.seen.color;
    sampler_.next_vertex();
    duty_ = Duty::AllButDirectLight;
  }

  SDL_KERNEL void add_found(const Rgb& radiance, float share = 1) {
    path_.add_found(world_.settings, radiance, share);
  }

  SDL_KERNEL bool may_bounce() const {
    return path_.bounces < world_.max_bounces && duty_ != Duty::DirectLightOnly;
  }

  SDL_KERNEL float emitter_share(const Hit& hit) const {
    const Emitter* const emitter = path_.mis ? world_.emitters.find(path_.ray, hit) : nullptr;
    if (emitter == nullptr) return 1;
    const ReferencePoint& receiver = path_.mis->receiver;
    return mis_weight(path_.mis->density,
                      path_.mis->emitter_samples *
                          world_.emitters.density(
                              receiver, {receiver.point, path_.ray.direction, path_.ray.time}, *emitter));
  }

  PathContext& context_;
  const World& world_;
  Sampler& sampler_;
  PathState& path_;
  Volumes volumes_;
  Activity::Ray counted_as_ = Activity::Camera;
  Duty duty_ = Duty::Everything;
};

}  // namespace

SDL_KERNEL [[gnu::flatten, gnu::noinline]] Pixel trace(PathContext& context, const Ray& ray, int band) {
  PathState state{.ray = ray, .band = band, .clearance = context.scene.camera_clearance};
  Path(context, state, Volumes::at_camera(context.scene, ray)).follow(reach_of(context.scene.camera));
  return state.seen;
}

[[gnu::flatten, gnu::noinline]] bool follow_to_matt_solid(PathContext& context, ArrivedPath& path,
                                                          const Volumes& volumes) {
  context.sampler = path.sampler;
  context.shading.random = path.for_shading;
  const bool goes_on = Path(context, path.state, volumes).follow_to_matt_solid(path.hit);
  path.sampler = context.sampler;
  path.for_shading = context.shading.random;
  return goes_on;
}

}  // namespace sdl::path
