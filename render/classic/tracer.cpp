#include "render/classic/tracer.h"

#include "render/classic/catcher.h"
#include "render/classic/media/media.h"
#include "render/classic/shader.h"
#include "render/shading/atmosphere.h"
#include "render/shading/patch_shadows.h"

namespace sdl::classic {
namespace {

/// Takes some rays through the stages: it finds their hits, takes them through the air, and shades them solid
/// by solid. The rays that follow from them go to the work list.
template <int N>
class Stages {
 public:
  SDL_KERNEL Stages(ClassicContext& context, Rays<N>& rays)
      : context_(context), scene_(context.scene), rays_(rays), state_(rays.state) {}

  SDL_KERNEL [[gnu::flatten]] void run(Packet<double, N>* distances = nullptr) {
    if (context_.stopped()) return;
    state_.count(rays_.count);
    find_hits();
    if (scene_.has_catchers() && state_.come_straight_from_camera()) pass_catchers();
    if (distances != nullptr) compute(*distances, rays_.count, [&](int lane) { return hits_.t[lane]; });
    if (has_air()) cross_air();
    if constexpr (N == 1) {
      shade_lanes(Lanes<1>::only(0));
    } else {
      shade_in_groups();
    }
  }

 private:
  SDL_KERNEL void find_hits() {
    const LaneCount<N> count = rays_.count;
    if (N == 1 || scene_.has_motion) {
      for (int lane = 0; lane < count; ++lane) {
        const Ray ray = rays_[lane];
        HitSink sink(ray, {rays_.clearances[lane], state_.reach}, Query::Nearest, state_.from);
        scene_.solids.intersect(sink, state_.kinds,
                                state_.leave_convex_solids ? rays_.left_behind[lane] : nullptr);
        hits_.set(lane, sink.hit());
      }
    } else if constexpr (N > 1) {
      const RayPacket packet{count,
                             rays_.origins,
                             rays_.directions,
                             rays_.clearances,
                             state_.from,
                             state_.leave_convex_solids ? &rays_.left_behind : nullptr,
                             state_.leave_convex_solids && state_.from == nullptr};
      find_nearest(scene_.solids, packet, state_.kinds, state_.reach, hits_, context_.setup.stop);
    }
    compute(points_, count, [&, &rays = rays_](int lane) { return rays[lane].at(hits_.t[lane]); });
  }

  /// Replaces each hit on a `shadow_catcher` with what lies behind, and dims the ray's share by its shadow.
  SDL_KERNEL [[gnu::noinline]] void pass_catchers() {
    for (int lane = 0; lane < rays_.count; ++lane) {
      const Hit hit = hits_[lane];
      if (!hit || !hit.solid->catches_shadows()) continue;
      const Ray ray = rays_[lane];
      if (state_.next_band == 0 && context_.survey == nullptr) {
        context_.random = Random::at(derived_key(rays_.keys[lane], key_for::catcher));
        const Rgb share = unshadowed_share(context_, ray, hit, *state_.volumes);
        rays_.shares.set(lane, rays_.shares[lane] * Pixel{share, grey(share)});
      }
      HitSink sink(ray, {rays_.clearances[lane], state_.reach}, Query::Nearest, state_.from);
      scene_.solids.intersect(sink, state_.kinds | ray_kind::behind_catchers);
      hits_.set(lane, sink.hit());
      points_.set(lane, ray.at(sink.hit().t));
    }
  }

  SDL_KERNEL bool has_media_within() const {
    const std::span<const Volume* const> all = state_.volumes->all();
    return std::any_of(all.begin(), all.end(),
                       [](const Volume* volume) { return !volume->interior->media.empty(); });
  }

  SDL_KERNEL bool has_air() const {
    const Atmosphere& air = scene_.atmosphere;
    return (!air.fogs.empty() || !air.rainbows.empty() || !air.media.empty() || has_media_within()) &&
           state_.volumes->all_hollow() && state_.next_band == 0 && context_.survey == nullptr;
  }

  /// Adds the glow of fog, rainbows and media, and dims the rays' shares for all that lies behind.
  SDL_KERNEL [[gnu::noinline, gnu::flatten]] void cross_air() {
    const Atmosphere& air = scene_.atmosphere;
    const bool sees_media =
        context_.setup.features.media && (state_.bounces == 0 || scene_.settings.radiosity->media);
    const MediaList within = sees_media ? MediaList(*state_.volumes) : MediaList(std::span<const Media>());
    const MediaList around(sees_media ? air.media : std::span<const Media>());
    const LaneCount<N> count = rays_.count;
    AirCrossing<N> crossing;
    crossing.shares = rays_.shares;
    fill(crossing.glows, count, Rgb(0));
    compute(crossing.randoms, count,
            [&, &keys = rays_.keys](int lane) { return derived_key(keys[lane], key_for::air); });
    compute(crossing.distances, count, [&](int lane) {
      const double t = hits_.t[lane];
      return hits_.solids[lane] != nullptr ? t : endless_ray;
    });
    const auto pass = [&](int lane, const Veil& veil) { crossing.pass(lane, veil.transmission, veil.glow); };
    if (!air.fogs.empty()) {
      Veils<N> fog;
      find_fog(scene_, rays_.origins, rays_.directions, crossing.distances, count, fog);
      for_each_lane(count, [&](int lane) { pass(lane, fog[lane]); });
    }
    cross_media(context_, around, rays_, Lanes<N>::first(count), crossing);
    for (auto rainbow = air.rainbows.rbegin(); rainbow != air.rainbows.rend(); ++rainbow) {
      for (int lane = 0; lane < count; ++lane) {
        pass(lane, context_.with_random(crossing.randoms, lane, [&] {
          return rainbow_veil(*rainbow, rays_[lane], crossing.distances[lane], context_.random);
        }));
      }
    }
    const auto ending = Lanes<N>::where(count, [&](int lane) { return hits_.solids[lane] != nullptr; });
    cross_media(context_, within, rays_, ending, crossing);
    Packet<Pixel, N> glows;
    compute(glows, count, [&](int lane) { return Pixel{crossing.glows[lane]}; });
    context_.work.add_to(state_.joined, rays_.targets, glows, count);
    rays_.shares = crossing.shares;
  }

  /// For lanes that `Surfaces` can hold, or that hit nothing. False, with nothing done, if they must go
  /// singly.
  template <int M>
  SDL_KERNEL [[gnu::noinline, gnu::flatten]] bool shade_lanes(const Lanes<M>& lanes) {
    const Solid* const solid = hits_.solids[lanes[0]];
    if (solid == nullptr) {
      Packet<Vec3, M> directions;
      Packet<Pixel, M> sky;
      lanes.gather(rays_.directions, directions);
      if (scene_.atmosphere.hides_sky && state_.come_straight_from_camera()) {
        fill(sky, lanes.count(), hidden_sky(context_.setup.alpha));
      } else {
        find_sky_colors(scene_, directions, lanes.count(),
                        context_.setup.alpha && state_.kinds == ray_kind::image, sky);
      }
      Packet<Pixel, M> shares;
      Packet<int, M> targets;
      lanes.gather(rays_.shares, shares);
      lanes.gather(rays_.targets, targets);
      compute(sky, lanes.count(), [&](int i) { return shares[i] * sky[i]; });
      context_.work.add_to(state_.joined, targets, sky, lanes.count());
      return true;
    }
    if (M > 1 && !is_shaded_in_lanes(*solid)) return false;
    Hits<M> hits(context_, rays_, hits_, points_, lanes);
    Layers<M> layers(context_.setup, hits.surfaces, *state_.volumes);
    return shade(hits, layers, [&] { come_back_for_bands(lanes); });
  }

  template <int M>
  SDL_KERNEL [[gnu::noinline]] void come_back_for_bands(const Lanes<M>& lanes) {
    RayState again = state_;
    again.next_band += bands_at_once;
    context_.work.add(again, lanes, [&](const auto& some, auto& rays) { rays.gather(rays_, some); });
  }

  /// Small solids get few hits each, and are shaded with others that look the same.
  void shade_in_groups() {
    constexpr int fewest_alone = 24;
    LaneList left_over, scattered;
    const auto shade_group = [&](const LaneList& lanes) {
      if (lanes.size() >= fewest_lanes && shade_lanes(lanes)) return;
      for (const int lane : lanes) left_over.add(lane);
    };
    Packet<const Appearance*> looks;
    fill(looks, rays_.count, nullptr);
    const auto share_solid = [&](int lane, int first) { return hits_.solids[lane] == hits_.solids[first]; };
    for_each_group(rays_.count, share_solid, [&](const LaneList& lanes) {
      const Solid* const solid = hits_.solids[lanes[0]];
      if (lanes.size() >= fewest_alone || solid == nullptr || !is_shaded_with_others(*solid))
        return shade_group(lanes);
      for (const int lane : lanes) looks.set(lane, solid->appearance), scattered.add(lane);
    });
    for (const int first : scattered) {
      const Appearance* const look = looks[first];
      if (look == nullptr) continue;
      const LaneList lanes =
          LaneList::where(rays_.count, [&, look](int lane) { return looks[lane] == look; });
      for (const int lane : lanes) looks.set(lane, nullptr);
      shade_group(lanes);
    }
    if (!left_over.empty()) shade_singly(left_over);
  }

  [[gnu::noinline]] void shade_singly(const LaneList& lanes) {
    Box3 around;
    for (const int lane : lanes) {
      if (hits_.solids[lane] != nullptr) around.add(points_[lane]);
    }
    PatchShadows patch(scene_, around);
    // Fewer rays would not repay the search for the solids that can shade them.
    if (state_.counted_as == Activity::Camera && lanes.size() > 2 * fewest_lanes) context_.patch = &patch;
    for (const int lane : lanes) {
      if (!context_.stopped()) shade_lanes(Lanes<1>::only(lane));
    }
    context_.patch = nullptr;
  }

  ClassicContext& context_;
  const SceneView& scene_;
  Rays<N>& rays_;
  const RayState& state_;
  Packet<Hit, N> hits_;
  Packet<Vec3, N> points_;
};

template <int N>
SDL_KERNEL [[gnu::noinline]] void run_stages(ClassicContext& context, Rays<N>& rays,
                                             Packet<double, N>* distances = nullptr) {
  Stages<N>(context, rays).run(distances);
}

SDL_KERNEL auto stages_in(ClassicContext& context) {
  return [&context](auto& waiting) { run_stages(context, waiting); };
}

/// Leaves only the rays that wait for others.
template <int N>
SDL_KERNEL void start_tracing(ClassicContext& context, int packet, Rays<N>& rays,
                              Packet<double, N>* distances) {
  const LaneCount<N> count = rays.count;
  WorkList& work = context.work;
  work.open_sums(packet, rays);
  fill(rays.weights, count, 1);
  fill(rays.shares, count, {Rgb(1), 1});
  if (distances != nullptr) fill(*distances, count, infinity);
  if (N == 1 || (count >= fewest_lanes && context.setup.packets)) {
    run_stages(context, rays, distances);
    return work.drain(stages_in(context));
  }
  for (int lane = 0; lane < count; ++lane) {
    Rays<1> ray;
    ray.state = rays.state;
    ray.gather(rays, Lanes<1>::only(lane));
    Packet<double, 1> distance = packet_of(infinity);
    run_stages(context, ray, &distance);
    work.drain(stages_in(context));
    if (distances != nullptr) distances->set(lane, distance[0]);
  }
}

}  // namespace

template <int N>
SDL_KERNEL void trace(ClassicContext& context, Rays<N>& rays, Packet<Pixel, N>& seen,
                      Packet<double, N>* distances) {
  context.work.begin(context.setup, N > 1 && context.setup.packets);
  start_tracing(context, 0, rays, distances);
  context.work.finish(stages_in(context));
  compute(seen, rays.count, [&sums = context.work.sums(0)](int lane) { return sums[lane]; });
}

#ifndef SDL_DEVICE
TraceBatch::TraceBatch(ClassicContext& context) : context_(context) {
  context.work.begin(context.setup, context.setup.packets);
}

void TraceBatch::add(Rays<packet_size>& rays) {
  start_tracing<packet_size>(context_, count_++, rays, nullptr);
}

const Packet<Pixel>& TraceBatch::seen(int packet) {
  context_.work.finish(stages_in(context_));
  return context_.work.sums(packet);
}
#endif

template void trace(ClassicContext&, Rays<1>&, Packet<Pixel, 1>&, Packet<double, 1>*);
template void trace(ClassicContext&, Rays<packet_size>&, Packet<Pixel>&, Packet<double>*);

}  // namespace sdl::classic
