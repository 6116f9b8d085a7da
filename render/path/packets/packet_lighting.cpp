#include "render/path/lights/light_samples.h"
#include "render/path/packets/matt_hits.h"
#include "render/shading/patch_shadows.h"
#include "render/shading/reflectance.h"
#include "render/shading/shadows.h"

namespace sdl::path {
namespace {

/// For each lane, the way to a light, and what comes from there if nothing is in the way.
struct LightSamples {
  Packet<Vec3> directions;
  Packet<double> distances;
  Packet<Rgb> radiances;
  Packet<double> densities;  ///< 0 where there is none.
};

class PacketLighting {
 public:
  explicit PacketLighting(const MattHits& hits)
      : hits_(hits),
        context_(hits.context),
        world_(context_.world),
        surfaces_(hits.surfaces),
        count_(hits.count) {
    fill(sums_, count_, Rgb(0));
  }

  void add_all() {
    for (int i = 0, samples = emitter_samples(world_, hits_.light_matt_surface()); i < samples; ++i)
      add_emitters(i, samples);
    if (!world_.sky.empty()) add_sky();
    if (!context_.scene.lights_on(surfaces_.look).empty()) add_lamps();
    for (int lane = 0; lane < count_; ++lane)
      hits_.paths[lane]->state.add_gathered(world_.settings, sums_[lane]);
  }

 private:
  [[gnu::noinline, gnu::flatten]] void add_emitters(int attempt, int samples) {
    Packet<Vec2> numbers;
    compute(numbers, count_, [&samplers = hits_.samplers, attempt, samples](int lane) {
      return samplers[lane].for_try(attempt, samples).pair(Draw::EmitterPoint);
    });
    const auto sample_singly = [&](int lane) {
      add_singly(
          lane, [&](const Vertex& vertex) { return from_emitter(context_, vertex, numbers[lane], samples); });
    };
    Emitters::Choice choices[packet_size];
    Packet<double> leftovers = numbers.x;
    world_.emitters.choose(surfaces_.points, surfaces_.face_normals, count_, leftovers, choices);
    LightSamples found;
    fill(found.densities, count_, 0);
    fill(found.directions, count_, {0, 1, 0});
    fill(found.radiances, count_, Rgb(0));
    // Short loops let the processor work on several lanes at once.
    LaneList aimed;
    for (int lane = 0; lane < count_; ++lane) {
      const Emitter* const emitter = choices[lane].emitter;
      if (emitter == nullptr) continue;
      if (emitter->tries > 1 || !emitter->solid->opaque || emitter->solid->hidden_from != 0) {
        sample_singly(lane);
      } else {
        found.directions.set(lane,
                             emitter->aim(surfaces_.points[lane], 0, {leftovers[lane], numbers.y[lane]}));
        aimed.add(lane);
      }
    }
    const auto ray_from = [&](int lane) { return Ray{surfaces_.points[lane], found.directions[lane]}; };
    Packet<Hit> targets;
    for (const int lane : aimed)
      targets.set(lane, choices[lane].emitter->next_hit(ray_from(lane), surfaces_.clearances[lane],
                                                        &surfaces_.solid));
    for (const int lane : aimed)
      found.densities.set(lane,
                          samples * choices[lane].chance * choices[lane].emitter->density(ray_from(lane)));
    for (const int lane : aimed) {
      const Ray ray = ray_from(lane);
      const Hit hit = targets[lane];
      if (hit && world_.emitters.is_on(*choices[lane].emitter, ray, hit)) {
        found.distances.set(lane, short_of(ray, hit));
        found.radiances.set(lane, emission_of(context_, ray, hit, hits_.volumes));
      } else {
        found.densities.set(lane, 0);
      }
    }
    for (const int lane : add_unshadowed(found)) sample_singly(lane);
  }

  [[gnu::noinline, gnu::flatten]] void add_sky() {
    Packet<Vec2> numbers;
    compute(numbers, count_,
            [&samplers = hits_.samplers](int lane) { return samplers[lane].pair(Draw::Sky); });
    LightSamples found;
    for (int lane = 0; lane < count_; ++lane) found.directions.set(lane, world_.sky.sample(numbers[lane]));
    for (int lane = 0; lane < count_; ++lane)
      found.densities.set(lane, world_.sky.density(found.directions[lane]));
    fill(found.distances, count_, infinity);
    Packet<Pixel> sky;
    find_sky_colors(context_.scene, found.directions, count_, false, sky);
    found.radiances = sky.colors;
    for (const int lane : add_unshadowed(found))
      add_singly(lane, [&](const Vertex& vertex) { return from_sky(context_, vertex); });
  }

  /// Returns the lanes that have something clear in the way, for which it adds nothing.
  [[gnu::noinline, gnu::flatten]] LaneList add_unshadowed(const LightSamples& samples) {
    Packet<float> weights;
    compute(weights, count_, [&, &hits = hits_, &faces = surfaces_.face_normals](int lane) {
      const Vec3 direction = samples.directions[lane];
      const double own = hits.density(lane, direction) * (dot(direction, faces[lane]) < 0 ? 0 : 1);
      return static_cast<float>(own) * sample_weight(samples.densities[lane], own);
    });
    Packet<Hit> blockers;
    const int cast = count_lanes(count_, [&](int lane) {
      const double distance = samples.distances[lane];
      blockers.t.set(lane, weights[lane] > 0 ? distance : -infinity);
      blockers.solids.set(lane, nullptr);
      return weights[lane] > 0;
    });
    if (cast == 0) return {};
    count_rays(Activity::Shadow, cast);
    context_.rays += cast;
    const Solid& solid = surfaces_.solid;
    Packet<const Solid*> left_behind;
    surfaces_.find_left_behind(samples.directions, left_behind);
    const RayPacket rays{
        count_, surfaces_.points, samples.directions, surfaces_.clearances, &solid, &left_behind, true};
    intersect(context_.scene.solids, rays, rays.sweep(), ray_kind::radiosity | ray_kind::shadow,
              Query::AnyOpaque, blockers, world_.setup.stop);
    compute(sums_, count_, [&, &sums = sums_, &albedos = hits_.albedos](int lane) {
      const float weight = weights[lane];
      return sums[lane] + albedos[lane] * samples.radiances[lane] *
                              (((blockers.solids[lane] == nullptr) & (weight > 0)) ? weight : 0);
    });
    return LaneList::where(
        count_, [&](int lane) { return (blockers.solids[lane] != nullptr) & (blockers.t[lane] > 0); });
  }

  template <class Sample>
  [[gnu::noinline]] void add_singly(int lane, Sample sample) {
    ArrivedPath& path = *hits_.paths[lane];
    Bsdf bsdf(-surfaces_.directions[lane], surfaces_.face_normals[lane]);
    bsdf.add({Lobe::Kind::Diffuse, (*hits_.layer.normals)[lane], hits_.albedos[lane]});
    context_.sampler = path.sampler;
    const Departure from{&hits_.volumes, &surfaces_.solid, surfaces_.clearances[lane]};
    sums_.set(lane, sums_[lane] + sample(Vertex{hits_.receiver(lane), path.state.ray, from, nullptr, &bsdf,
                                                nullptr, hits_.light_matt_surface()}));
    path.sampler = context_.sampler;
  }

  [[gnu::noinline]] void add_lamps() {
    struct Lamp {
      LightRays<packet_size> to_point;
      Packet<Vec3> shines_from;
      Packet<Rgb> colors;
    } lamps[PathState::most_lamps];
    const std::span<const Light> lights = context_.scene.lights_on(surfaces_.look);
    for (Lamp& lamp : std::span(lamps, lights.size())) {
      fill(lamp.colors, count_, Rgb(0));
      fill(lamp.shines_from, count_, {0, 1, 0});
      fill(lamp.to_point.directions, count_, {0, 1, 0});
      fill(lamp.to_point.distances, count_, 0);
    }
    Packet<std::uint64_t> randoms;
    for (int lane = 0; lane < count_; ++lane) {
      const ArrivedPath& path = *hits_.paths[lane];
      randoms.set(lane, path.for_shading.state());
      for_each_lamp_sample(lights, hits_.receiver(lane), false, path.sampler, path.state.most_lamp_rays(),
                           [&](const LampSample& sample, float weight) {
                             Lamp& lamp = lamps[sample.light - lights.data()];
                             lamp.to_point.set(lane, sample.to_point);
                             lamp.shines_from.set(lane, sample.shines_from);
                             lamp.colors.set(lane, sample.color * weight);
                           });
    }
    const Reflectance<packet_size> reflectance{
        context_.scene, {&hits_.layer, 1}, surfaces_.directions, count_, false, false};
    PatchShadows patch(context_.scene, box_around(surfaces_.points, count_));
    const Solid& solid = surfaces_.solid;
    const Receivers<packet_size> receivers{count_,          surfaces_.points,
                                           surfaces_.times, surfaces_.clearances,
                                           randoms,         hits_.volumes,
                                           &solid,          nullptr,
                                           false,           false,
                                           &patch};
    for (std::size_t index = 0; index < lights.size(); ++index) {
      const Doing<Activity::Lighting> doing(lights[index].site);
      Lamp& lamp = lamps[index];
      Packet<float> reaches;
      compute(reaches, count_,
              [&](int lane) { return sum_of_magnitudes(lamp.colors[lane]) != 0 ? 1.0F : 0.0F; });
      Packet<Rgb> reflected;
      reflectance.find(lamp.shines_from, reaches, false, randoms, reflected);
      context_.rays += count_lanes(count_, [&](int lane) {
        const bool counts = reaches[lane] * sum_of_magnitudes(reflected[lane]) > 0;
        lamp.colors.set(lane, pick(counts, lamp.colors[lane], Rgb(0)));
        reflected.set(lane, pick(counts, reflected[lane], Rgb(0)));
        return counts;
      });
      cast_shadows(context_.shading, lights[index], receivers, lamp.to_point, lamp.colors);
      compute(sums_, count_,
              [&, &sums = sums_](int lane) { return sums[lane] + reflected[lane] * lamp.colors[lane]; });
    }
  }

  const MattHits& hits_;
  PathContext& context_;
  const World& world_;
  const Surfaces<packet_size>& surfaces_;
  const int count_;
  Packet<Rgb> sums_;
};

}  // namespace

void add_direct_light(const MattHits& hits) { PacketLighting(hits).add_all(); }

}  // namespace sdl::path
