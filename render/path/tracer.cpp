#include "render/path/tracer.h"

#include <utility>

#include "render/path/lights/caustics.h"
#include "render/path/lights/direct_light.h"
#include "render/path/scattering/medium.h"
#include "render/shading/spectrum.h"
#include "scene/mesh_camera.h"

namespace sdl::path {
namespace {

SDL_KERNEL bool may_blend(const Appearance& look) {
  return look.shape_has_textures || look.cutaway != nullptr || look.inside.texture != nullptr ||
         look.outside.texture->pattern != nullptr;
}

class Path {
 public:
  SDL_KERNEL Path(PathContext& context, const Ray& ray, int band, const Hit* first)
      : context_(context),
        world_(context.world),
        sampler_(context.sampler),
        ray_(ray),
        volumes_(Volumes::at_camera(context.scene, ray)),
        clearance_(context.scene.camera_clearance),
        first_hit_(first),
        band_(band) {
    if (const MeshCamera* mesh = context.scene.camera.mesh) reach_ = mesh->reach;
  }

  SDL_KERNEL Pixel follow() {
    do {
      sampler_.next_vertex();
    } while (step());
    return seen_;
  }

 private:
  /// Where the ray last scattered, as long as shadow rays from there could have come the same way.
  struct MisState {
    ReferencePoint receiver;
    double density;
    int emitter_samples;
  };

  /// An object without a shadow splits a path in two, so that it is seen and yet hides no light.
  enum class Duty : std::uint8_t { Everything, DirectLightOnly, AllButDirectLight };

  /// Each of these returns whether the path goes on.
  SDL_KERNEL bool step() {
    const HitSink sink(ray_, {clearance_, std::exchange(reach_, infinity)}, Query::Nearest, last_solid_);
    const auto nearest = [&](RayKinds kinds) {
      const Hit hit = context_.intersect(sink, kinds);
      return world_.has_media ? wall_in_place_of(hit, world_.scene, sink, volumes_, kinds) : hit;
    };
    count_rays(counted_as_);
    const Hit* const known = std::exchange(first_hit_, nullptr);
    Hit hit = known != nullptr ? *known : nearest(kinds_);
    if (bounces_ == 0 && hit && hit.solid->catches_shadows()) {
      throughput_ *= unshadowed_share(context_, ray_, hit, volumes_);
      sampler_.next_vertex();
      hit = nearest(kinds_ | ray_kind::behind_catchers);
    }
    MediumSample flight{hit ? hit.t : endless_ray};
    if (world_.has_media) {
      if (const Medium medium(volumes_, world_.scene.atmosphere.media); !medium.empty()) {
        flight = medium.fly(ray_, flight.distance, throughput_, sampler_.pair(Draw::Flight), sampler_.random);
      }
    }
    cross_air(flight);
    if (!(sum_of_magnitudes(throughput_) > 0)) return false;
    if (flight.scatterer != nullptr) return scatter_in(*flight.scatterer, ray_.at(flight.distance));
    if (hit) return meet_surface(hit);
    meet_sky();
    return false;
  }

  SDL_KERNEL void cross_air(const MediumSample& flight) {
    const auto pass = [&](const Veil& veil) {
      if (duty_ != Duty::DirectLightOnly) add_found(veil.glow);
      throughput_ *= veil.transmission;
    };
    pass(haze(world_.scene, volumes_, ray_, flight.distance));
    // Shadow rays know nothing of rainbows.
    if (!mis_ && volumes_.all_hollow()) {
      for (const Rainbow& rainbow : world_.scene.atmosphere.rainbows)
        pass(rainbow_veil(rainbow, ray_, flight.distance, sampler_.random));
    }
    pass({flight.weight, flight.glow});
  }

  SDL_KERNEL void meet_sky() {
    if (duty_ == Duty::AllButDirectLight) return;
    const Pixel sky =
        bounces_ == 0 && world_.scene.atmosphere.hides_sky
            ? hidden_sky(world_.settings.alpha)
            : sky_color(world_.scene, ray_.direction, world_.settings.alpha && kinds_ == ray_kind::image);
    const float share = mis_ ? mis_weight(mis_->density, world_.sky.density(ray_.direction)) : 1;
    add_found(sky.color, share);
    seen_.transparency += grey(throughput_) * sky.transparency;
  }

  SDL_KERNEL bool meet_surface(const Hit& hit) {
    const bool casts_shadow = (hit.solid->hidden_from & ray_kind::shadow) == 0;
    if (!casts_shadow && duty_ == Duty::Everything && mis_ && kinds_ == ray_kind::radiosity) look_behind(hit);
    const bool emits = hit.solid->appearance->emits && (duty_ != Duty::AllButDirectLight || !casts_shadow);
    if (!may_bounce() && hit.solid->opaque && !emits) return false;

    const PhysicalMaterial shading(world_.setup, ray_, hit, volumes_,
                                   may_blend(*hit.solid->appearance) ? sampler_.number(Draw::Texture) : 0);
    if (emits) add_found(shading.emission(), emitter_share(hit));
    const Bsdf bsdf = shading.bsdf(band_);
    if (!may_bounce()) {
      throughput_ *= bsdf.clear_share();
      return !is_black(throughput_) && pass_through(hit);
    }
    const Vec3 point = shading.surface.points[0];
    const Vertex vertex{{point, bsdf.facing()},
                        ray_,
                        {&volumes_, hit.solid, clearance(*hit.solid, point, hit.t)},
                        &shading,
                        &bsdf,
                        nullptr,
                        met_matt_surface_};
    if (bsdf.has_rough_lobe()) gather_light(vertex);
    return !bsdf.lobes().empty() && leave_surface(vertex, hit);
  }

  SDL_KERNEL bool leave_surface(const Vertex& vertex, const Hit& hit) {
    const Bsdf& bsdf = *vertex.bsdf;
    const Lobe& lobe =
        bsdf.lobes().size() == 1 ? bsdf.lobes().front() : bsdf.choose(sampler_.number(Draw::Lobe));
    throughput_ *= lobe.albedo / bsdf.chance_of(lobe);
    counted_as_ = lobe.is_diffuse()                                         ? Activity::Diffuse
                  : lobe.kind == Lobe::Kind::Glass || lobe.always_crosses() ? Activity::Transmitted
                                                                            : Activity::Mirrored;
    if (lobe.kind == Lobe::Kind::Clear) return pass_through(hit);
    if (lobe.disperses && !std::exchange(dispersed_, true))
      throughput_ *= spectral_band(band_, spectral_bands).hue;

    const bool is_glass = lobe.kind == Lobe::Kind::Glass;
    const Vec3 direction = bsdf.sample(lobe, lobe.is_rough() ? sampler_.pair(Draw::Direction) : Vec2(0),
                                       is_glass ? sampler_.number(Draw::Crossing) : 0);
    if (direction == Vec3(0)) return false;
    throughput_ *= bsdf.tint(lobe, direction);
    if (lobe.always_crosses() || (is_glass && bsdf.refracts_from(direction))) {
      volumes_.toggle(hit.solid->appearance->volume);
      world_.setup.limits.check(volumes_);
    }
    if (lobe.is_rough())
      return scatter(vertex, direction, lobe.is_diffuse() ? ray_kind::radiosity : ray_kind::reflection);
    if (!lobe.always_crosses()) {
      kinds_ = (kinds_ & ~ray_kind::image) | ray_kind::reflection;
    }
    mis_.reset();
    return bounce(vertex, direction);
  }

  SDL_KERNEL [[gnu::noinline]] bool scatter_in(const Media& media, const Vec3& point) {
    if (!may_bounce()) return false;
    const Vertex vertex{{point, Vec3(0)}, ray_, {&volumes_}, nullptr, nullptr, &media};
    counted_as_ = Activity::Diffuse;
    gather_light(vertex);
    return scatter(vertex, sample_phase(media, ray_.direction, sampler_.pair(Draw::Direction)),
                   ray_kind::radiosity);
  }

  SDL_KERNEL void gather_light(const Vertex& vertex) {
    // Noise from the choice of a light shows most on the first matt surface.
    const std::size_t most_rays = (kinds_ & ray_kind::radiosity) == 0 ? 8 : 1;
    add(throughput_ * (from_emitters_and_sky(context_, vertex) + from_lamps(context_, vertex, most_rays)),
        scatterings_ == 0);
    if (collects_photons(world_, vertex)) add(throughput_ * from_photons(world_, vertex), scatterings_ == 0);
  }

  SDL_KERNEL bool scatter(const Vertex& vertex, const Vec3& direction, RayKinds kinds) {
    mis_ = {vertex.receiver, vertex.respond(direction).density, emitter_samples(world_, vertex)};
    kinds_ = kinds;
    ++scatterings_;
    met_matt_surface_ = met_matt_surface_ || kinds == ray_kind::radiosity;
    duty_ = Duty::Everything;
    return mis_->density > 0 && bounce(vertex, direction);
  }

  SDL_KERNEL bool bounce(const Vertex& vertex, const Vec3& direction) {
    ray_ = {vertex.receiver.point, direction, ray_.time};
    last_solid_ = vertex.from.solid;
    clearance_ = vertex.from.clearance;
    return ++bounces_ == 1 || survives_roulette();
  }

  /// Only dim paths are at risk, and those that survive count for the others. The factors give the least
  /// noise in a given time, over `benchmarks/beside_cycles.py`'s kinds of scene.
  SDL_KERNEL bool survives_roulette() {
    const float chance = max_component(throughput_) * (bounces_ < 4 ? 4.0F : 2.2F);
    if (chance >= 1) return true;
    throughput_ /= chance;
    return sampler_.number(Draw::Roulette) < chance;
  }

  SDL_KERNEL bool pass_through(const Hit& hit) {
    volumes_.toggle(hit.solid->appearance->volume);
    ray_.origin = ray_.at(hit.t);
    last_solid_ = hit.solid;
    clearance_ = clearance(*hit.solid, ray_.origin, hit.t);
    world_.setup.limits.check(volumes_);
    return !context_.shading.stopped();
  }

  SDL_KERNEL [[gnu::noinline]] void look_behind(const Hit& hit) {
    Path behind = *this;
    behind.seen_ = {};
    behind.duty_ = Duty::DirectLightOnly;
    behind.kinds_ |= ray_kind::shadow;
    behind.ray_.origin = ray_.at(hit.t);
    behind.last_solid_ = nullptr;
    // What lies in the very same surface is still to be found.
    behind.clearance_ = -clearance(*hit.solid, behind.ray_.origin, hit.t);
    seen_.color += behind.follow().color;
    sampler_.next_vertex();
    duty_ = Duty::AllButDirectLight;
  }

  /// The clamp spares direct light, so that lamps and their highlights keep their strength.
  SDL_KERNEL void add(const Rgb& light, bool is_direct) {
    const float peak = max_component(light);
    const std::optional<float>& most = world_.settings.clamp;
    seen_.color += is_direct || !most || !(peak > *most) ? light : light * (*most / peak);
  }

  /// For light that the ray itself meets.
  SDL_KERNEL void add_found(const Rgb& radiance, float share = 1) {
    add(throughput_ * radiance * share, scatterings_ == 0 || (scatterings_ == 1 && mis_));
  }

  SDL_KERNEL bool may_bounce() const {
    return bounces_ < world_.max_bounces && duty_ != Duty::DirectLightOnly;
  }

  SDL_KERNEL float emitter_share(const Hit& hit) const {
    const Emitter* const emitter = mis_ ? world_.emitters.find(ray_, hit) : nullptr;
    if (emitter == nullptr) return 1;
    const ReferencePoint& receiver = mis_->receiver;
    return mis_weight(
        mis_->density,
        mis_->emitter_samples *
            world_.emitters.density(receiver, {receiver.point, ray_.direction, ray_.time}, *emitter));
  }

  PathContext& context_;
  const World& world_;
  Sampler& sampler_;
  Ray ray_;
  Volumes volumes_;
  const Solid* last_solid_ = nullptr;
  double clearance_;
  const Hit* first_hit_;
  double reach_ = infinity;
  std::optional<MisState> mis_;
  Rgb throughput_{1};
  Pixel seen_;
  int bounces_ = 0;
  int scatterings_ = 0;  ///< The bounces that were not sharp.
  int band_;
  bool dispersed_ = false;
  bool met_matt_surface_ = false;
  RayKinds kinds_ = ray_kind::image;
  Activity::Ray counted_as_ = Activity::Camera;
  Duty duty_ = Duty::Everything;
};

}  // namespace

SDL_KERNEL [[gnu::flatten, gnu::noinline]] Pixel trace(PathContext& context, const Ray& ray, int band,
                                                       const Hit* first) {
  return Path(context, ray, band, first).follow();
}

}  // namespace sdl::path
