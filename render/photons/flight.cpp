#include "render/photons/flight.h"

#include "render/shading/light_rays.h"
#include "render/shading/media_shadows.h"
#include "render/shading/scattering.h"

namespace sdl {
namespace {

/// What photons with one history have in common.
struct FlightState {
  Volumes volumes;
  const Solid* from = nullptr;
  Wavelength wavelength;
  int level = 1;
  bool deflected = false;  ///< Until they meet their target they are direct light, which shading adds itself.
};

template <int N>
struct Flight {
  FlightState state;
  LaneCount<N> count;
  Packet<Vec3, N> origins;
  Packet<Vec3, N> directions;
  Packet<double, N> clearances;
  Packet<double, N> travelled;
  Packet<Rgb, N> colors;
  Packet<float, N> weights;
  Packet<std::uint64_t, N> keys;

  Flight() {}  // Leaves the lanes unset.

  Ray operator[](int lane) const { return {origins[lane], directions[lane]}; }

  template <int M>
  void gather(const Flight<M>& all, const Lanes<N>& lanes) {
    state = all.state;
    count = lanes.count();
    lanes.gather(all.origins, origins);
    lanes.gather(all.directions, directions);
    lanes.gather(all.clearances, clearances);
    lanes.gather(all.travelled, travelled);
    lanes.gather(all.colors, colors);
    lanes.gather(all.weights, weights);
    lanes.gather(all.keys, keys);
  }
};

class PhotonTracer {
 public:
  PhotonTracer(const RenderSetup& setup, const PhotonBeam& beam, Harvest& harvest)
      : context_(setup),
        scene_(setup.scene),
        settings_(*scene_.settings.photons),
        beam_(beam),
        harvest_(harvest) {}

  /// They must fit in a packet.
  void shoot(std::span<const std::int64_t> indices) {
    const Light& light = *beam_.light;
    Flight<packet_size> flight;
    int count = 0;
    for (const std::int64_t index : indices) {
      Random random(static_cast<std::uint64_t>(index));
      const Ray ray = beam_.ray(index, settings_.jitter, random);
      const float share = beam_share(light, ray.at(1), {-ray.direction, 1});
      HitSink sink(ray, {0, infinity});
      if (light.projected_through != nullptr) light.projected_through->intersect(sink);
      if (share == 0 || (light.projected_through != nullptr && !sink.hit())) continue;
      flight.origins.set(count, ray.origin);
      flight.directions.set(count, ray.direction);
      flight.clearances.set(count, sink.hit() ? sink.hit().t : 0);
      flight.colors.set(count, light.color * share);
      flight.keys.set(count++, random.bits());
    }
    flight.count = count;
    fill(flight.travelled, count, 0);
    fill(flight.weights, count, 1);
    send(flight, LaneList::first(count));
    while (fly_latest(singles_) || fly_latest(packets_)) {
    }
  }

 private:
  template <int N>
  void send(const Flight<N>& flight, const Lanes<N>& lanes) {
    if constexpr (N > 1) {
      if (lanes.size() >= fewest_lanes && packets_.size() < 64 && !scene_.has_motion)
        return packets_.emplace_back().gather(flight, lanes);
    }
    for (const int lane : lanes) singles_.emplace_back().gather(flight, Lanes<1>::only(lane));
  }

  /// Takes some photons to their next surfaces. False if none wait.
  template <int N>
  [[gnu::noinline]] bool fly_latest(std::vector<Flight<N>>& waiting) {
    if (waiting.empty() || context_.stopped()) return false;
    Flight<N> flight = waiting.back();
    waiting.pop_back();
    const LaneCount<N> count = flight.count;
    count_rays(Activity::Photon, count);
    Packet<Hit, N> hits;
    if constexpr (N == 1) {
      const Ray ray = flight[0];
      HitSink sink(ray, {flight.clearances[0], infinity}, Query::Nearest, flight.state.from);
      scene_.solids.intersect(sink);
      hits.set(0, sink.hit());
      if (sink.hit()) land(flight, hits, Lanes<1>::only(0));
    } else {
      find_nearest(scene_.solids,
                   {count, flight.origins, flight.directions, flight.clearances, flight.state.from}, 0,
                   infinity, hits, context_.setup.stop);
      const auto share_solid = [&](int lane, int first) { return hits.solids[lane] == hits.solids[first]; };
      for_each_group(count, share_solid, [&](const LaneList& lanes) {
        const Solid* const solid = hits.solids[lanes[0]];
        if (solid == nullptr) return;
        if (lanes.size() >= fewest_lanes && fits_packet(*solid)) return land(flight, hits, lanes);
        for (const int lane : lanes) land(flight, hits, Lanes<1>::only(lane));
      });
    }
    return true;
  }

  static bool fits_packet(const Solid& solid) {
    const Texture* const texture = solid.appearance->outside.texture;
    return is_shaded_in_lanes(solid) && solid.appearance->inside.texture == nullptr &&
           texture->pattern == nullptr && texture->layers.size() <= Layers<packet_size>::capacity;
  }

  /// For lanes that have hit one solid.
  template <int M, int N>
  [[gnu::noinline, gnu::flatten]] void land(const Flight<N>& all, const Packet<Hit, N>& all_hits,
                                            const Lanes<M>& lanes) {
    Flight<M> flight;
    Packet<Hit, M> hits;
    flight.gather(all, lanes);
    lanes.gather(all_hits, hits);
    const Solid& solid = *hits.solids[0];
    if (flight.state.volumes.all_hollow()) cross_media(flight, hits.t);
    flight.state.from = &solid;
    for_each_lane(flight.count, [&, own = Solid{.size = solid.size}](int i) {
      flight.origins.set(i, flight[i].at(hits.t[i]));
      flight.travelled.set(i, flight.travelled[i] + hits.t[i]);
      flight.clearances.set(i, clearance(own, flight.origins[i], hits.t[i]));
      flight.keys.set(i, derived_key(flight.keys[i], 0));
    });

    const Appearance& look = *solid.appearance;
    const PhotonFlags& flags = look.photons;
    if (flight.state.deflected) {
      for (int i = 0; flags.collect != Choice::Off && beam_.lights(look) && i < flight.count; ++i)
        store(harvest_.surfaces, flight.origins[i], flight[i], flight.colors[i], flight.travelled[i]);
      return scatter(flight, hits, flags.reflection != Choice::Off, flags.refraction != Choice::Off);
    }
    Lanes<M> on_target;
    Lanes<M> others;
    for (int i = 0; i < flight.count; ++i)
      (flags.spacing > 0 && target_at(flight.origins[i]) == beam_.target ? on_target : others).add(i);
    if (!on_target.empty()) {
      Flight<M> deflected;
      Packet<Hit, M> own_hits;
      deflected.gather(flight, on_target);
      on_target.gather(hits, own_hits);
      deflected.state.deflected = true;
      scatter(deflected, own_hits, both_allow(flags.reflection, beam_.light->photon_reflection),
              both_allow(flags.refraction, beam_.light->photon_refraction));
    }
    if (flags.pass_through == Choice::On || (solid.hidden_from & ray_kind::shadow) != 0) {
      flight.state.volumes.toggle(look.volume);
      send(flight, others);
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

  template <int N>
  [[gnu::noinline, gnu::flatten]] void scatter(Flight<N>& flight, const Packet<Hit, N>& hits, bool reflects,
                                               bool refracts) {
    const FlightState& state = flight.state;
    const LaneCount<N> count = flight.count;
    Packet<double, N> times;
    fill(times, count, 0);
    const Surfaces<N> surfaces(hits, flight.origins, flight.directions, times, Lanes<N>::first(count));
    Layers<N> layers(context_.setup, surfaces, state.volumes);
    surfaces.for_each_stack([&](const auto&... stack) { layers.add_stack(stack...); });
    const Volume* const volume = surfaces.look.volume;
    for (int i = 0; volume->interior->fade_distance != 0 && state.volumes.holds(volume) && i < count; ++i)
      flight.colors.set(i, flight.colors[i] * interior_fade(*volume->interior, hits.t[i]));
    Volumes beyond = state.volumes;
    beyond.toggle(volume);
    const auto emit = [&](const Outgoing<N>& outgoing) { send_on(flight, outgoing, beyond); };
    Packet<Rgb, N> unfaded;
    fill(unfaded, count, Rgb(1));
    if (refracts)
      transmit(surfaces, layers, Boundary(state.volumes, beyond), state.wavelength, {}, unfaded, emit);
    if (reflects) reflect(surfaces, layers, state.wavelength, emit);
  }

  template <int N>
  [[gnu::noinline, gnu::flatten]] void send_on(const Flight<N>& flight, const Outgoing<N>& outgoing,
                                               const Volumes& beyond) {
    const int level = flight.state.level + (outgoing.way != Way::Straight ? 1 : 0);
    if (level > settings_.max_trace_level.value_or(scene_.settings.max_trace_level)) return;
    const auto lanes = Lanes<N>::where(
        flight.count,
        [&, least = static_cast<float>(settings_.adc_bailout.value_or(scene_.settings.adc_bailout))](int i) {
          const float own = outgoing.weights[i];
          return (own > 0) & (flight.weights[i] * own >= least);
        });
    if (lanes.empty()) return;
    Flight<N> next = flight;
    next.state.level = level;
    next.state.wavelength = outgoing.wavelength;
    if (outgoing.way != Way::Mirrored) next.state.volumes = beyond;
    for_each_lane(flight.count,
                  [&, &ways = outgoing.directions, &shares = outgoing.shares, &weights = outgoing.weights,
                   branch = 3 * (outgoing.band + 1) + static_cast<int>(outgoing.way)](int i) {
                    next.directions.set(i, ways[i]);
                    next.colors.set(i, flight.colors[i] * shares.colors[i]);
                    next.weights.set(i, flight.weights[i] * weights[i]);
                    next.keys.set(i, derived_key(flight.keys[i], branch));
                  });
    send(next, lanes);
  }

  template <int N>
  [[gnu::noinline]] void cross_media(Flight<N>& flight, const Packet<double, N>& distances) {
    const MediaList media(flight.state.volumes);
    if (media.empty() || !beam_.light->media_interaction) return;
    if (!flight.state.deflected || settings_.media_steps == 0) {
      return dim_by_media<N>(context_, media,
                             {flight.count, flight.origins, flight.directions, {}, distances}, flight.keys,
                             true, flight.colors);
    }
    const double spacing = std::sqrt(beam_.spread() / static_cast<double>(beam_.count)) *
                           (beam_.light->parallel ? 1 : beam_.distance);
    for (int lane = 0; lane < flight.count; ++lane) {
      const Ray ray = flight[lane];
      Random random = Random::at(flight.keys[lane]);
      Rgb color = flight.colors[lane];
      const int steps = static_cast<int>(
          std::clamp<double>(distances[lane] / (spacing * settings_.media_factor), 1, settings_.media_steps));
      const auto stride = static_cast<float>(distances[lane] / steps);
      for (int i = 0; i < steps && !context_.stopped(); ++i) {
        const double t = (i + random.uniform()) * stride;
        const MediaPoint here = media.at(ray.at(t));
        if (!is_black(here.scattering))
          store(harvest_.media, ray.at(t), ray, color * stride, flight.travelled[lane] + t);
        color *= exp(-here.extinction * stride);
      }
      flight.colors.set(lane, color);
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
    const Photon photon = Photon::of(point - harvest_.origin, -ray.direction, power);
    if (photon.is_finite()) photons.push_back(photon);
  }

  ShadingContext context_;
  const SceneView& scene_;
  const PhotonSettings& settings_;
  const PhotonBeam& beam_;
  Harvest& harvest_;
  std::vector<Flight<1>> singles_;
  std::vector<Flight<packet_size>> packets_;
};

}  // namespace

void fly_photons(const RenderSetup& setup, const PhotonBeam& beam, std::int64_t first, std::int64_t last,
                 Harvest& harvest) {
  // They lie on a ring of the spiral, evenly all round. Each sector of it nearly fills a packet.
  std::vector<std::vector<std::int64_t>> sectors((last - first) / (packet_size - 4) + 1);
  for (std::int64_t index = first; index < last; ++index)
    sectors[static_cast<std::size_t>(PhotonBeam::turn_of(index) * static_cast<double>(sectors.size()))]
        .push_back(index);
  PhotonTracer tracer(setup, beam, harvest);
  for (const std::vector<std::int64_t>& sector : sectors) {
    for (std::size_t done = 0; done < sector.size(); done += packet_size)
      tracer.shoot(std::span(sector).subspan(done, std::min<std::size_t>(packet_size, sector.size() - done)));
  }
}

}  // namespace sdl
