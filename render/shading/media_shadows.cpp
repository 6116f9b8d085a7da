#include "render/shading/media_shadows.h"

namespace sdl {
namespace {

/// The mean extinction along a shadow ray, from the very points that method 3 looks at.
SDL_KERNEL Rgb stepped_extinction(const ShadingContext& context, const MediaList& media, const Ray& ray,
                                  double distance, int steps, Rgb start) {
  const double half_stride = 0.5 * distance / (steps + 1);
  MediaAlongRay stops(media, ray, 2 * std::int64_t{steps}, context.setup.packets,
                      [=](std::int64_t index) { return static_cast<double>(index + 1) * half_stride; });
  Rgb sum(0);
  for (int j = 0; j < steps; ++j) {
    const Rgb middle = stops.next().media.extinction;
    const Rgb end = stops.next().media.extinction;
    sum += start + middle + end;
    start = end;
  }
  return sum / static_cast<float>(3 * steps);
}

}  // namespace

SDL_KERNEL Rgb media_transmission(ShadingContext& context, const MediaList& media, const Ray& ray,
                                  double distance, bool rough) {
  bool dims = false;
  bool varies = false;
  for (const auto& [entry, transform] : media.entries()) {
    dims |= !is_black(entry->absorption + entry->extinction * entry->scattering);
    varies |= !entry->densities.empty();
  }
  if (!dims) return Rgb(1);
  if (!varies) return exp(-media.at(ray.origin).extinction * static_cast<float>(distance));

  const Media& settings = leading_media(media);
  const Doing<Activity::Media> doing(settings.site);
  const int steps = adaptive_steps(settings);
  const bool stepped = settings.method == 3 && settings.intervals == 1;
  if (stepped && (!rough || steps <= 8)) {
    // A few random points serve for haze, but would leave a thick cloud grainy and too bright.
    const auto length = static_cast<float>(distance);
    const Rgb start = media.at(ray.origin).extinction;
    if (!rough || max_component(start) * length > 1)
      return exp(-stepped_extinction(context, media, ray, distance, steps, start) * length);
  }
  const double covered = stepped ? steps / (steps + 1.0) : 1;
  const std::int64_t full_count = std::int64_t{settings.intervals} *
                                  (settings.method == 3 ? 2 * steps : std::max(1, settings.min_samples));
  const std::int64_t count =
      rough ? std::min(full_count, std::max<std::int64_t>(5, full_count / 6)) : full_count;
  const double shift = count < full_count || settings.method == 1 ? context.random.uniform() : 0.5;
  Rgb extinction(0);
  MediaAlongRay stops(media, ray, count, context.setup.packets,
                      [=](std::int64_t index) { return (index + shift) / count * covered * distance; });
  for (std::int64_t i = 0; i < count && !context.stopped(); ++i) extinction += stops.next().media.extinction;
  return exp(-extinction * static_cast<float>(distance / count));
}

}  // namespace sdl
