#include "render/classic/media/media.h"

#include "core/math/exponential.h"
#include "render/classic/media/beams.h"
#include "render/photons/photon_map.h"
#include "render/shading/media_shadows.h"
#include "render/shading/patch_shadows.h"
#include "render/shading/phase.h"
#include "render/shading/shadows.h"

namespace sdl::classic {
namespace {

/// Some media, and what all the rays through them share.
struct Medium {
  ClassicContext& context;
  const MediaList& list;
  const Media& settings;
  const Volumes& volumes;
  bool scatters = false;
  bool collects_photons = false;
  bool is_isotropic = true;
  std::uint64_t lights_met = 0;

  SDL_KERNEL Medium(ClassicContext& thread, const MediaList& media, const Volumes& around)
      : context(thread), list(media), settings(leading_media(media)), volumes(around) {
    const PhotonMaps* const photons = context.prepass.photons;
    for (const MediaList::Entry& entry : media.entries()) {
      scatters |= !is_black(entry.media->scattering);
      collects_photons |= entry.media->collects_photons && photons != nullptr && photons->has_media();
      is_isotropic &= entry.media->phase == Media::Phase::Isotropic;
    }
  }
};

/// One interval of each of some rays.
template <int N>
struct Intervals {
  LaneCount<N> count;
  Packet<Vec3, N> origins;  ///< Where the intervals start.
  Packet<Vec3, N> directions;
  Packet<double, N> lengths;
  Packet<double, N> times;
  Packet<double, N> clearances;
  Packet<std::uint64_t, N> randoms;
};

/// Source and extinction, each times the interval's length.
template <int N>
struct Samples {
  Packet<Rgb, N> sources;
  Packet<Rgb, N> depths;
};

/// Adds the light that some of the points scatter along their rays. `points` and `found` go by `lanes`.
template <int M, int N>
SDL_KERNEL [[gnu::noinline, gnu::flatten]] void add_scattered(const Medium& medium, Intervals<N>& all,
                                                              const Lanes<M>& lanes,
                                                              const Packet<Vec3, M>& all_points,
                                                              Packet<MediaPoint, M>& found) {
  const auto lit =
      Lanes<M>::where(lanes.count(), [&](int i) { return sum_of_magnitudes(found.scattering[i]) != 0; });
  if (lit.empty()) return;
  ClassicContext& context = medium.context;
  const LaneCount<M> count = lit.count();
  Lanes<M> own;
  for (const int i : lit) own.add(lanes[i]);
  Packet<Vec3, M> points, directions;
  Packet<double, M> times, clearances;
  Packet<std::uint64_t, M> randoms;
  lit.gather(all_points, points);
  own.gather(all.directions, directions);
  own.gather(all.times, times);
  own.gather(all.clearances, clearances);
  for (int i = 0; i < count; ++i)
    randoms.set(i, context.with_random(all.randoms, own[i], [&] { return context.random.bits(); }));
  PatchShadows patch(context.scene, box_around(points, count));
  const Receivers<M> receivers{count,
                               points,
                               times,
                               clearances,
                               randoms,
                               medium.volumes,
                               nullptr,
                               nullptr,
                               medium.collects_photons,
                               true,
                               M > 1 ? &patch : nullptr};
  Packet<Rgb, M> sums;
  fill(sums, count, Rgb(0));
  for (std::size_t index = 0; index < context.scene.lights.size(); ++index) {
    const Light& light = context.scene.lights[index];
    if ((medium.lights_met & bit_of_light(index)) == 0 || !lights_media(light)) continue;
    const Doing<Activity::Lighting> doing(light.site);
    LightRays<M> rays;
    Packet<float, M> reaches;
    rays.aim(light, points, count);
    if (!rays.find_reaches(light, points, count, reaches)) continue;
    for (int i = 0; !medium.is_isotropic && i < count; ++i)
      reaches.set(i, reaches[i] * mean_phase(medium.list, dot(rays.directions[i], directions[i])));
    Packet<Rgb, M> arriving;
    compute(arriving, count, [&, color = light.color](int i) { return color * reaches[i]; });
    cast_shadows(context, light, receivers, rays, arriving);
    compute(sums, count, [&](int i) { return sums[i] + arriving[i]; });
  }
  for (int i = 0; medium.collects_photons && i < count; ++i)
    sums.set(i, sums[i] + context.prepass.photons->light_in_media(medium.list, points[i], directions[i]));
  lit.spread_out(lanes.count(), sums, [](int) { return Rgb(0); });
  compute(found.emission, lanes.count(),
          [&](int i) { return found.emission[i] + found.scattering[i] * sums[i]; });
}

/// Samples the intervals in step, so that neighbouring lanes hold neighbouring points.
template <int N>
class IntervalSampler {
 public:
  SDL_KERNEL IntervalSampler(const Medium& medium, Intervals<N>& intervals)
      : medium_(medium), settings_(medium.settings), intervals_(intervals), count_(intervals.count) {}

  SDL_KERNEL [[gnu::noinline, gnu::flatten]] void find_totals(Samples<N>& totals) {
    fill(totals.sources, count_, Rgb(0));
    fill(totals.depths, count_, Rgb(0));
    settings_.method == 3 ? add_adaptively(totals) : add_evenly(totals);
  }

 private:
  /// Samples some lanes at a share of their intervals, which is shaken over `spread`.
  SDL_KERNEL [[gnu::noinline, gnu::flatten]] void take(const Lanes<N>& lanes, double place, double spread,
                                                       Samples<N>& samples) {
    fill(places_, count_, place);
    for (int i = 0; spread != 0 && i < lanes.count(); ++i) {
      const auto draw = [&] { return medium_.context.random.uniform() - 0.5; };
      places_.set(lanes[i], place + spread * medium_.context.with_random(intervals_.randoms, lanes[i], draw));
    }
    Packet<Vec3, N> points;
    compute(points, count_, [&, &all = intervals_](int lane) {
      return all.origins[lane] + places_[lane] * all.lengths[lane] * all.directions[lane];
    });
    if (N == 1 || lanes.size() >= fewest_lanes) return look_at(lanes, points, samples);
    for (const int lane : lanes) look_at(Lanes<1>::only(lane), points, samples);
  }

  template <int M>
  SDL_KERNEL void look_at(const Lanes<M>& lanes, const Packet<Vec3, N>& all_points, Samples<N>& samples) {
    Packet<Vec3, M> points;
    Packet<double, M> lengths;
    Packet<MediaPoint, M> found;
    lanes.gather(all_points, points);
    lanes.gather(intervals_.lengths, lengths);
    medium_.list.find(points, lanes.count(), found);
    if (medium_.scatters) add_scattered(medium_, intervals_, lanes, points, found);
    const auto keep = [&](int i, int lane) {
      samples.sources.set(lane, found.emission[i] * static_cast<float>(lengths[i]));
      samples.depths.set(lane, found.extinction[i] * static_cast<float>(lengths[i]));
    };
    if (M > 1 && lanes.size() == count_) return for_each_lane(lanes.count(), [&](int i) { keep(i, i); });
    for (int i = 0; i < lanes.count(); ++i) keep(i, lanes[i]);
  }

  SDL_KERNEL void add_evenly(Samples<N>& totals) {
    const bool random = settings_.method == 1;
    const int count = std::max(
        1, random ? std::min(settings_.max_samples, 4 * settings_.min_samples) : settings_.min_samples);
    const auto all = Lanes<N>::first(count_);
    for (int j = 0; j < count && !medium_.context.stopped(); ++j) {
      Samples<N> samples;
      take(all, (j + 0.5) / count, (random ? 1.0 : settings_.jitter) / count, samples);
      for_each_lane(count_, [&, share = 1 / static_cast<float>(count)](int lane) {
        const Rgb depth = samples.depths[lane];
        const Rgb left = lane_exp(-depth * static_cast<float>(places_[lane]));
        totals.sources.set(lane, totals.sources[lane] + share * samples.sources[lane] * left);
        totals.depths.set(lane, totals.depths[lane] + share * depth);
      });
    }
  }

  /// The steps stop short of the interval's end, and none dims itself.
  SDL_KERNEL void add_adaptively(Samples<N>& totals) {
    const int steps = adaptive_steps(settings_);
    const double stride = 1.0 / (steps + 1);
    const auto all = Lanes<N>::first(count_);
    Samples<N> ends[2];
    take(all, 0, settings_.jitter * stride, ends[0]);
    for (int j = 0; j < steps && !medium_.context.stopped(); ++j) {
      Samples<N> middle, mean;
      take(all, (j + 0.5) * stride, settings_.jitter * 0.5 * stride, middle);
      take(all, (j + 1) * stride, settings_.jitter * stride, ends[1 - j % 2]);
      find_means(all, j * stride, (j + 1) * stride, ends[j % 2], middle, ends[1 - j % 2],
                 settings_.aa_level - 1, mean);
      for_each_lane(count_, [&, share = 1 / static_cast<float>(steps)](int lane) {
        const Rgb depth = totals.depths[lane];
        totals.sources.set(lane, totals.sources[lane] + share * mean.sources[lane] * lane_exp(-depth));
        totals.depths.set(lane, depth + share * mean.depths[lane]);
      });
    }
  }

  /// Halves each half again in the lanes where its ends differ.
  SDL_KERNEL [[gnu::noinline, gnu::flatten]] void find_means(const Lanes<N>& lanes, double from, double to,
                                                             const Samples<N>& start,
                                                             const Samples<N>& middle, const Samples<N>& end,
                                                             int levels, Samples<N>& means) {
    const double centre = 0.5 * (from + to);
    fill(means.sources, count_, Rgb(0));
    fill(means.depths, count_, Rgb(0));
    for (const bool is_first : {true, false}) {
      const Samples<N>& outer = is_first ? start : end;
      const double outer_place = is_first ? from : to;
      Samples<N> half;
      Packet<int, N> differs;
      for_each_lane(count_, [&, threshold = settings_.aa_threshold](int lane) {
        half.sources.set(lane, (2.0F * outer.sources[lane] + middle.sources[lane]) * (1.0F / 3));
        half.depths.set(lane, (2.0F * outer.depths[lane] + middle.depths[lane]) * (1.0F / 3));
        differs.set(lane, sum_of_magnitudes(outer.sources[lane] - middle.sources[lane]) > threshold ? 1 : 0);
      });
      Lanes<N> uneven;
      for (int i = 0; levels > 0 && i < lanes.count(); ++i) uneven.add_if(differs[lanes[i]] != 0, lanes[i]);
      if (!uneven.empty() && !medium_.context.stopped()) {
        Samples<N> between, finer;
        take(uneven, 0.5 * (outer_place + centre), settings_.jitter * 0.5 * (centre - outer_place), between);
        find_means(uneven, outer_place, centre, outer, between, middle, levels - 1, finer);
        for (const int lane : uneven)
          half.sources.set(lane, finer.sources[lane]), half.depths.set(lane, finer.depths[lane]);
      }
      for_each_lane(count_, [&](int lane) {
        means.sources.set(lane, means.sources[lane] + 0.5F * half.sources[lane]);
        means.depths.set(lane, means.depths[lane] + 0.5F * half.depths[lane]);
      });
    }
  }

  const Medium& medium_;
  const Media& settings_;
  Intervals<N>& intervals_;
  const LaneCount<N> count_;
  Packet<double, N> places_;  ///< Of the last samples.
};

/// Goes through the intervals of `M` lanes of a packet, the first of each ray together, and so on.
template <int M, int N>
SDL_KERNEL [[gnu::noinline]] void integrate(Medium medium, const Rays<N>& rays, const Lanes<M>& lanes,
                                            AirCrossing<N>& crossing) {
  struct Progress {
    BeamCuts::Stretch stretches[M == 1 ? BeamCuts::capacity : 24];
    int count, stretch, interval;
    Rgb depth, glow;
  } progress[M];
  Lanes<M> open;
  for (int i = 0; i < lanes.count(); ++i) {
    const int lane = lanes[i];
    const BeamCuts cuts(medium.scatters ? medium.context.scene.lights : std::span<const Light>(), rays[lane],
                        crossing.distances[lane], medium.settings.intervals);
    if constexpr (M > 1) {
      if (cuts.count > std::ssize(progress[i].stretches)) {
        integrate(medium, rays, Lanes<1>::only(lane), crossing);
        continue;
      }
    }
    Progress& own = progress[i];
    for (int k = 0; k < cuts.count; ++k) own.stretches[k] = cuts.stretches[k];
    own.count = cuts.count;
    own.stretch = own.interval = 0;
    own.depth = own.glow = Rgb(0);
    medium.lights_met |= cuts.lights_met;
    if (cuts.count > 0) open.add(i);
  }
  while (!open.empty() && !medium.context.stopped()) {
    Intervals<M> intervals;
    intervals.count = open.count();
    for (int k = 0; k < open.count(); ++k) {
      const Progress& own = progress[open[k]];
      const int lane = lanes[open[k]];
      const double from = own.stretch > 0 ? own.stretches[own.stretch - 1].end : 0;
      const double length = (own.stretches[own.stretch].end - from) / own.stretches[own.stretch].intervals;
      intervals.origins.set(k, rays[lane].at(from + length * own.interval));
      intervals.directions.set(k, rays.directions[lane]);
      intervals.lengths.set(k, length);
      intervals.times.set(k, rays.times[lane]);
      intervals.clearances.set(k, rays.clearances[lane]);
      intervals.randoms.set(k, crossing.randoms[lane]);
    }
    Samples<M> totals;
    IntervalSampler<M>(medium, intervals).find_totals(totals);
    Lanes<M> still_open;
    for (int k = 0; k < open.count(); ++k) {
      Progress& own = progress[open[k]];
      const int lane = lanes[open[k]];
      crossing.randoms.set(lane, intervals.randoms[k]);
      own.glow += totals.sources[k] * lane_exp(-own.depth);
      own.depth += totals.depths[k];
      if (++own.interval == own.stretches[own.stretch].intervals) own.interval = 0, ++own.stretch;
      own.stretch < own.count ? still_open.add(open[k]) : crossing.pass(lane, lane_exp(-own.depth), own.glow);
    }
    open = still_open;
  }
}

}  // namespace

template <int N>
SDL_KERNEL void cross_media(ClassicContext& context, const MediaList& media, const Rays<N>& rays,
                            const Lanes<N>& lanes, AirCrossing<N>& crossing) {
  if (media.empty() || lanes.empty()) return;
  const Medium medium(context, media, *rays.state.volumes);
  const Doing<Activity::Media> doing(medium.settings.site);
  if (N == 1 || lanes.size() >= fewest_lanes) return integrate(medium, rays, lanes, crossing);
  for (const int lane : lanes) integrate(medium, rays, Lanes<1>::only(lane), crossing);
}

template void cross_media(ClassicContext&, const MediaList&, const Rays<1>&, const Lanes<1>&,
                          AirCrossing<1>&);
template void cross_media(ClassicContext&, const MediaList&, const Rays<packet_size>&, const LaneList&,
                          AirCrossing<packet_size>&);

}  // namespace sdl::classic
