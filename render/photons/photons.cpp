#include "render/photons/photons.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "core/memory/arena.h"
#include "render/photons/flight.h"

namespace sdl {
namespace {

Harvest shoot(const RenderSetup& setup, const std::vector<PhotonBeam>& beams,
              const Preparation& preparation) {
  Harvest all{beams.front().centre};
  double total = 0;
  for (const PhotonBeam& beam : beams) total += static_cast<double>(beam.count);
  // Memory that is never touched costs nothing, while a list that grows holds its photons twice for a moment.
  all.surfaces.reserve(static_cast<std::size_t>(std::min(2 * total, 1e7)));
  double shot = 0;
  constexpr std::int64_t batch = 2048;
  const std::int64_t wave = 4 * batch * tbb::this_task_arena::max_concurrency();
  for (const PhotonBeam& beam : beams) {
    for (std::int64_t start = 0; start < beam.count && !setup.stop; start += wave) {
      const std::int64_t end = std::min(start + wave, beam.count);
      std::vector<Harvest> batches((end - start + batch - 1) / batch, Harvest{all.origin});
      tbb::parallel_for(std::size_t{0}, batches.size(), [&](std::size_t number) {
        const std::int64_t first = start + static_cast<std::int64_t>(number) * batch;
        fly_photons(setup, beam, first, std::min(first + batch, end), batches[number]);
      });
      for (const Harvest& harvest : batches) {
        all.surfaces.insert(all.surfaces.end(), harvest.surfaces.begin(), harvest.surfaces.end());
        all.media.insert(all.media.end(), harvest.media.begin(), harvest.media.end());
      }
      shot += static_cast<double>(end - start);
      preparation.on_progress("photons", shot / total);
    }
  }
  return all;
}

}  // namespace

const PhotonMaps* prepare_photons(Arena& arena, const RenderSetup& setup, Preparation& preparation) {
  Harvest all;
  if (!preparation.photons.load([&](std::string_view bytes) { return all.unpack(bytes); })) {
    const std::vector<PhotonBeam> beams = plan_beams(setup);
    if (beams.empty()) return nullptr;
    all = shoot(setup, beams, preparation);
  }
  if (preparation.photons.saves() && !setup.stop) preparation.photons.save(all.packed());
  const PhotonSettings& settings = *setup.scene.settings.photons;
  return arena.make(PhotonMaps{PhotonMap::build(arena, all.origin, std::move(all.surfaces), settings,
                                                settings.radius, settings.radius_factor),
                               PhotonMap::build(arena, all.origin, std::move(all.media), settings,
                                                settings.media_radius, settings.media_radius_factor)});
}

}  // namespace sdl
