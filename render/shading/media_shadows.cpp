#include "render/shading/media_shadows.h"

#include "core/math/exponential.h"

namespace sdl {
namespace {

/// Points at even steps along a ray, as shares of its length.
struct Comb {
  std::int64_t count;
  double stride;
  /// Every second one counts twice, but for the last, as where steps share their ends.
  bool has_shared_ends = false;

  SDL_KERNEL float weight(std::int64_t index) const {
    return has_shared_ends && index % 2 == 1 && index + 1 < count ? 2 : 1;
  }
};

/// A single ray puts its own points side by side.
[[maybe_unused, gnu::noinline, gnu::flatten]] Rgb sum_along(const ShadingContext& context,
                                                            const MediaList& media, const Vec3 first,
                                                            const Vec3 step, const Comb& comb) {
  Rgb sum(0);
  for (std::int64_t done = 0; done < comb.count && !context.stopped(); done += packet_size) {
    const auto count = static_cast<int>(std::min<std::int64_t>(packet_size, comb.count - done));
    Packet<Vec3> points;
    Packet<MediaPoint> found;
    compute(points, count,
            [=, before = static_cast<double>(done)](int i) { return first + (before + i) * step; });
    media.find(points, count, found);
    for (int i = 0; i < count; ++i) sum += comb.weight(done + i) * found.extinction[i];
  }
  return sum;
}

/// Sets some lanes of `sums` to the weighted sum of the extinction. `shifts` place the first point, in
/// strides.
template <int N>
SDL_KERNEL [[gnu::noinline, gnu::flatten]] void sum_extinction(
    const ShadingContext& context, const MediaList& media, const RaySpans<N>& rays, const Lanes<N>& lanes,
    const Comb& comb, const Packet<double, N>& shifts, Packet<Rgb, N>& sums) {
  if (lanes.empty()) return;
  Packet<Vec3, N> firsts;
  Packet<Vec3, N> steps;
  for (int i = 0; i < lanes.count(); ++i) {
    const int lane = lanes[i];
    steps.set(i, rays.directions[lane] * (rays.ends[lane] * comb.stride));
    firsts.set(i, rays.origins[lane] + shifts[lane] * steps[i]);
  }
  if constexpr (!on_device) {
    // Points along a ray seldom share a cell of noise, so a few gain nothing.
    if (lanes.size() < fewest_lanes && context.setup.packets && comb.count >= 4 * fewest_lanes) {
      for (int i = 0; i < lanes.count(); ++i)
        sums.set(lanes[i], sum_along(context, media, firsts[i], steps[i], comb));
      return;
    }
  }
  Packet<Rgb, N> own;
  fill(own, lanes.count(), Rgb(0));
  for (std::int64_t index = 0; index < comb.count && !context.stopped(); ++index) {
    Packet<Vec3, N> points;
    Packet<MediaPoint, N> found;
    compute(points, lanes.count(),
            [&, taken = static_cast<double>(index)](int i) { return firsts[i] + taken * steps[i]; });
    media.find(points, lanes.count(), found);
    compute(own, lanes.count(),
            [&, weight = comb.weight(index)](int i) { return own[i] + weight * found.extinction[i]; });
  }
  lanes.scatter(own, sums);
}

/// Replaces the extinction at the rays' origins with its mean along them.
template <int N>
SDL_KERNEL void find_mean_extinction(const ShadingContext& context, const MediaList& media,
                                     const RaySpans<N>& rays, const Packet<std::uint64_t, N>& keys,
                                     bool rough, Packet<MediaPoint, N>& at_start) {
  const Media& settings = leading_media(media);
  const Doing<Activity::Media> doing(settings.site);
  Packet<Rgb, N>& means = at_start.extinction;
  const int steps = adaptive_steps(settings);
  const bool stepped = settings.method == 3 && settings.intervals == 1;
  Packet<int, N> is_thick;
  fill(is_thick, rays.count, 0);
  fill(means, rays.count, Rgb(0));
  Packet<double, N> shifts;
  Packet<Rgb, N> sums;
  fill(sums, rays.count, Rgb(0));
  if (stepped && (!rough || steps <= 8)) {
    // A few random points serve for haze, but would leave a thick cloud grainy and too bright. That gets the
    // very points that method 3 looks at.
    media.find(rays.origins, rays.count, at_start);
    const auto thick = Lanes<N>::where(rays.count, [&, least = rough ? 1 : -infinity](int lane) {
      is_thick.set(lane, max_component(means[lane]) * rays.ends[lane] > least ? 1 : 0);
      return is_thick[lane] != 0;
    });
    fill(shifts, rays.count, 1);
    sum_extinction(context, media, rays, thick, {2 * std::int64_t{steps}, 0.5 / (steps + 1), true}, shifts,
                   sums);
    for (const int lane : thick) means.set(lane, (means[lane] + sums[lane]) / static_cast<float>(3 * steps));
  }
  const auto thin = Lanes<N>::where(rays.count, [&](int lane) { return is_thick[lane] == 0; });
  const double covered = stepped ? steps / (steps + 1.0) : 1;
  const std::int64_t full_count = std::int64_t{settings.intervals} *
                                  (settings.method == 3 ? 2 * steps : std::max(1, settings.min_samples));
  const std::int64_t count =
      rough ? std::min(full_count, std::max<std::int64_t>(5, full_count / 6)) : full_count;
  for (const int lane : thin)
    shifts.set(lane, count < full_count || settings.method == 1 ? Random::at(keys[lane]).uniform() : 0.5);
  sum_extinction(context, media, rays, thin, {count, covered / static_cast<double>(count)}, shifts, sums);
  for (const int lane : thin) means.set(lane, sums[lane] * (1 / static_cast<float>(count)));
}

}  // namespace

template <int N>
SDL_KERNEL [[gnu::flatten]] void dim_by_media(const ShadingContext& context, const MediaList& media,
                                              const RaySpans<N>& rays, const Packet<std::uint64_t, N>& keys,
                                              bool rough, Packet<Rgb, N>& through) {
  bool dims = false;
  bool varies = false;
  for (const auto& [entry, transform] : media.entries()) {
    dims |= !is_black(entry->absorption + entry->extinction * entry->scattering);
    varies |= !entry->densities.empty();
  }
  if (!dims) return;
  Packet<MediaPoint, N> mean;
  varies ? find_mean_extinction(context, media, rays, keys, rough, mean)
         : media.find(rays.origins, rays.count, mean);
  compute(through, rays.count, [&](int lane) {
    return through[lane] * lane_exp(-mean.extinction[lane] * static_cast<float>(rays.ends[lane]));
  });
}

template void dim_by_media(const ShadingContext&, const MediaList&, const RaySpans<1>&,
                           const Packet<std::uint64_t, 1>&, bool, Packet<Rgb, 1>&);
template void dim_by_media(const ShadingContext&, const MediaList&, const RaySpans<>&,
                           const Packet<std::uint64_t>&, bool, Packet<Rgb>&);

}  // namespace sdl
