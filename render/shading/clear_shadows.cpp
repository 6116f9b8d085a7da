#include "render/shading/clear_shadows.h"

#include "material/principled.h"
#include "render/shading/atmosphere.h"
#include "render/shading/media_shadows.h"
#include "render/shading/optics.h"
#include "render/shading/shadows.h"
#include "render/shading/surfaces.h"

namespace sdl {
namespace {

/// The product of what the layers let through.
template <int N>
SDL_KERNEL [[gnu::noinline, gnu::flatten]] void find_transmissions(const Surfaces<N>& surfaces,
                                                                   Packet<Rgb, N>& sums) {
  const LaneCount<N> count = surfaces.count;
  const float caustics = surfaces.look.volume->interior->caustics;
  fill(sums, count, Rgb(0));
  surfaces.for_each_stack([&](std::span<const Layer> layers, const PointPacket<N>& at,
                              const TextureSpace* space, const Packet<float, N>& weights) {
    Packet<Rgb, N> through;
    fill(through, at.count(), Rgb(1));
    for (const Layer& layer : layers) {
      Packet<Color, N> colors;
      layer.pigment.pattern != nullptr ? find_colors(layer.pigment, at, colors)
                                       : fill(colors, at.count(), layer.pigment.color);
      if (const Principled* principled = layer.finish->principled) {
        Packet<PrincipledAmounts, N> amounts;
        principled->find_amounts(at, amounts);
        for (int i = 0; i < at.count(); ++i)
          colors.filter.set(i, colors.filter[i] + opacity(colors[i], false) * amounts[i].glass());
      }
      compute(through, at.count(), [&](int i) { return through[i] * colors[i].transmission(); });
      if (count_lanes(at.count(), [&](int i) { return sum_of_magnitudes(through[i]) != 0; }) == 0) return;
      if (caustics == 0) continue;
      Packet<Vec3, N> normals;
      layer.normal != nullptr ? perturb(*layer.normal, at, space, normals)
                              : at.lanes.gather(surfaces.normals(), normals);
      for (int i = 0; i < at.count(); ++i) {
        const auto cosine = static_cast<float>(std::abs(dot(normals[i], surfaces.directions[at.lanes[i]])));
        through.set(i, through[i] * (1 + std::pow(cosine, caustics)));
      }
    }
    at.lanes.spread_out(count, through, [](int) { return Rgb(0); });
    compute(sums, count, [&](int lane) { return sums[lane] + weights[lane] * through[lane]; });
  });
}

SDL_KERNEL std::uint64_t key_beyond(std::uint64_t key) { return derived_key(key, 0); }

}  // namespace

template <int N>
SDL_KERNEL [[gnu::flatten]] void ClearShadows::find_shares(const Rays<N>& stretches,
                                                           const Packet<Hit, N>& ends, const Volumes& volumes,
                                                           Packet<Rgb, N>& shares) const {
  const LaneCount<N> count = stretches.count;
  fill(shares, count, Rgb(1));
  bool leaves_volume = false;
  if (const Solid* const solid = ends.solids[0]) {
    const Appearance& look = *solid->appearance;
    // Photons carry the light that passes such a solid, so it must not arrive a second time.
    if (collects_photons && look.photons.spacing > 0 &&
        both_allow(look.photons.refraction, light.photon_refraction))
      return fill(shares, count, Rgb(0));
    if (const Layer* plain = only_plain_layer(look);
        plain != nullptr && look.volume->interior->caustics == 0) {
      fill(shares, count, plain->pigment.color.transmission());
    } else {
      Packet<Vec3, N> points;
      compute(points, count, [&](int lane) { return stretches[lane].at(stretches.ends[lane]); });
      find_transmissions(
          Surfaces<N>(ends, points, stretches.directions, stretches.times, Lanes<N>::first(count)), shares);
    }
    if (count_lanes(count, [&](int lane) { return sum_of_magnitudes(shares[lane]) != 0; }) == 0) return;
    leaves_volume = volumes.holds(look.volume);
    for (int lane = 0; leaves_volume && look.volume->interior->fade_power > 0 && lane < count; ++lane)
      shares.set(lane, shares[lane] * interior_fade(*look.volume->interior, stretches.ends[lane]));
  }
  const bool attenuates = light.media_attenuation && light.media_interaction;
  if (!(leaves_volume || attenuates) || !volumes.all_hollow()) return;
  const Atmosphere& air = context.scene.atmosphere;
  if (context.setup.features.media) {
    dim_by_media<N>(context, MediaList(volumes), stretches, stretches.keys, rough, shares);
    if (attenuates) dim_by_media<N>(context, MediaList(air.media), stretches, stretches.keys, rough, shares);
  }
  for (int lane = 0; attenuates && !air.fogs.empty() && lane < count; ++lane)
    shares.set(lane,
               shares[lane] * fog_veil(context.scene, stretches[lane], stretches.ends[lane]).transmission);
}

SDL_KERNEL Rgb ClearShadows::follow(const Ray& whole, double distance, const Hit& hit,
                                    const Volumes& first_volumes, std::uint64_t key) const {
  const auto share = [&](const Ray& ray, double length, const Hit& end, const Volumes& volumes) {
    if (end && end.solid->opaque) return Rgb(0);
    Packet<Rgb, 1> shares;
    find_shares<1>({span_of(ray, {0, length}), packet_of(ray.time), packet_of(key)}, packet_of(end), volumes,
                   shares);
    key = key_beyond(key);
    return shares[0];
  };
  const auto next_hit = [&](const Ray& ray, const Interval& range, const Solid* origin) {
    HitSink sink(ray, {shadow_ray_start(range.from), range.to}, Query::AnyOpaque, origin);
    context.scene.solids.intersect(sink, ray_kind::shadow);
    return sink.hit();
  };
  return along_stretches(context, whole, distance, hit, first_volumes, share, next_hit);
}

[[gnu::noinline]] void ClearShadows::follow(const Rays<packet_size>& rays, const Packet<Hit>& hits,
                                            const LaneList& lanes, const Volumes& volumes,
                                            const BoxSweep& sweep, Packet<Rgb>& through, int depth) const {
  // Packets take much stack.
  constexpr int deepest = 8;
  Packet<const Solid*> solids;
  lanes.gather(hits.solids, solids);
  const auto share_solid = [&](int i, int first) { return solids[i] == solids[first]; };
  for_each_group(lanes.size(), share_solid, [&](const LaneList& group) {
    const Solid* const solid = solids[group[0]];
    if (solid == nullptr && !light.media_attenuation) return;
    LaneList own;
    for (const int i : group) own.add(lanes[i]);
    if (solid != nullptr && solid->opaque) {
      for (const int lane : own) through.set(lane, Rgb(0));
    } else if (own.size() >= fewest_lanes && depth < deepest &&
               (solid == nullptr || is_shaded_in_lanes(*solid))) {
      pass_together(rays, hits, own, volumes, sweep, through, depth);
    } else {
      for (const int lane : own)
        through.set(
            lane, through[lane] * follow(rays[lane], rays.ends[lane], hits[lane], volumes, rays.keys[lane]));
    }
  });
}

[[gnu::noinline, gnu::flatten]] void ClearShadows::pass_together(
    const Rays<packet_size>& all, const Packet<Hit>& all_hits, const LaneList& lanes, const Volumes& volumes,
    const BoxSweep& sweep, Packet<Rgb>& through, int depth) const {
  const int count = lanes.size();
  Rays<packet_size> rays;
  Packet<Hit> hits;
  Packet<double> distances;
  rays.count = count;
  lanes.gather(all.origins, rays.origins);
  lanes.gather(all.directions, rays.directions);
  lanes.gather(all.keys, rays.keys);
  lanes.gather(all.ends, distances);
  lanes.gather(all_hits, hits);
  fill(rays.times, count, 0);
  const Solid* const solid = hits.solids[0];
  rays.ends = solid != nullptr ? hits.t : distances;
  Packet<Rgb> shares;
  find_shares(rays, hits, volumes, shares);
  if (solid != nullptr) {
    const LaneList going = LaneList::where(count, [&, own = Solid{.size = solid->size}](int i) {
      const double t = rays.ends[i];
      const Vec3 point = rays[i].at(t);
      const bool goes_on = sum_of_magnitudes(shares[i]) >= faintest_shadow_ray;
      shares.set(i, pick(goes_on, shares[i], Rgb(0)));
      rays.origins.set(i, point);
      rays.starts.set(i, shadow_ray_start(clearance(own, point, t)));
      rays.ends.set(i, distances[i] - t);
      hits.t.set(i, goes_on ? rays.ends[i] : -infinity);
      return goes_on;
    });
    if (!going.empty()) {
      fill(hits.solids, count, nullptr);
      compute(rays.keys, count, [&](int i) { return key_beyond(rays.keys[i]); });
      intersect(context.scene.solids, {count, rays.origins, rays.directions, rays.starts, solid}, sweep,
                ray_kind::shadow, Query::AnyOpaque, hits, context.setup.stop);
      Volumes beyond = volumes;
      beyond.toggle(solid->appearance->volume);
      follow(rays, hits, going, beyond, sweep, shares, depth + 1);
    }
  }
  for (int i = 0; i < count; ++i) through.set(lanes[i], through[lanes[i]] * shares[i]);
}

}  // namespace sdl
