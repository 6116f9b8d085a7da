#include "render/renderer.h"

#include <algorithm>
#include <cstring>

#include "core/error.h"
#include "render/classic/integrator.h"
#include "render/gpu/driver.h"
#include "render/path/integrator.h"
#include "scene/scene.h"
#include "scene/view.h"

namespace sdl {

static_assert(sizeof(path::PixelSum) == Renderer::packed_bytes_per_pixel,
              "state files hold these as they are");

struct Renderer::State {
  struct TileProgress {
    std::int32_t passes = 0;
    path::TileSums sums;
  };

  PixelRect region;
  const std::atomic<bool>& stop;
  SceneView view;
  std::optional<classic::ClassicIntegrator> classic;
  std::optional<path::PathIntegrator> path;
  std::vector<TileProgress> progress;
  std::optional<gpu::Driver> gpu;
  std::vector<std::string> warnings;

  int columns() const { return (region.width() + tile_side - 1) / tile_side; }
  int rows() const { return (region.height() + tile_side - 1) / tile_side; }
};

Renderer::Renderer(const Scene& scene, const RenderSettings& settings, const std::atomic<bool>& stop,
                   Preparation preparation)
    : state_(new State{settings.rendered_region(), stop, *scene.view}) {
  state_->view.atmosphere.is_cut_out = settings.alpha;
  const Integrator scenes_choice = scene.settings.path_tracing ? Integrator::Path : Integrator::Classic;
  if (settings.integrator.value_or(scenes_choice) == Integrator::Classic) {
    state_->classic.emplace(state_->view, settings, stop, preparation);
  } else {
    state_->path.emplace(state_->view, settings, stop, preparation);
    state_->progress.resize(tile_count());
  }
  for (const LightCache* cache : {&preparation.photons, &preparation.radiosity})
    state_->warnings.insert(state_->warnings.end(), cache->warnings.begin(), cache->warnings.end());
  if (settings.device == Device::Cpu || stop) return;
  check_device(settings);
  const gpu::PackedScene packed =
      state_->path ? gpu::pack(state_->path->plan()) : gpu::pack(state_->classic->plan());
  if (const std::string obstacle = gpu::Driver::obstacle_in(packed); obstacle.empty()) {
    state_->gpu.emplace(packed, stop);
  } else {
    state_->warnings.push_back("a GPU's threads have too little stack for " + obstacle +
                               "; the CPU renders instead");
  }
}

Renderer::~Renderer() = default;

int Renderer::tile_count() const { return state_->columns() * state_->rows(); }

PixelRect Renderer::tile(int index) const {
  const PixelRect& region = state_->region;
  const int left = region.left + index % state_->columns() * tile_side;
  const int top = region.top + index / state_->columns() * tile_side;
  return {left, top, std::min(left + tile_side, region.right), std::min(top + tile_side, region.bottom)};
}

void Renderer::render_tiles(std::span<const int> indices, Film& film) const {
  if (state_->path) {
    for (int pass = 0; pass < pass_count(); ++pass) render_pass(pass, indices, film);
    for (const int index : indices) state_->progress[index] = {};
    return;
  }
  std::vector<PixelRect> tiles;
  for (const int index : indices) tiles.push_back(tile(index));
  if (state_->gpu) return state_->gpu->render(*state_->classic, tiles, film);
  for (const PixelRect& area : tiles) state_->classic->render(area, film);
}

bool Renderer::is_on_gpu() const { return state_->gpu.has_value(); }

int Renderer::tiles_at_once() const { return state_->gpu ? state_->gpu->tiles_at_once() : 1; }

void Renderer::check_device(const RenderSettings& settings) {
  if (settings.device == Device::Cuda) gpu::Gpu::get();
}

int Renderer::pass_count() const { return state_->path ? state_->path->pass_count() : 0; }
int Renderer::samples_after(int passes) const { return state_->path->samples_after(passes); }

void Renderer::render_pass(int pass, std::span<const int> indices, Film& film) const {
  std::vector<int> due;
  std::vector<PixelRect> tiles;
  // Which pixels get samples depends on the sums before the pass, so one that is stopped must not count.
  std::vector<path::TileSums> sums;
  for (const int index : indices) {
    if (pass < state_->progress[index].passes || state_->stop) continue;
    due.push_back(index);
    tiles.push_back(tile(index));
    sums.push_back(state_->progress[index].sums);
  }
  if (state_->gpu) {
    state_->gpu->render_pass(*state_->path, pass, tiles, sums, film);
  } else {
    for (std::size_t i = 0; i < due.size(); ++i) state_->path->render_pass(pass, tiles[i], sums[i], film);
  }
  if (state_->stop) return;
  for (std::size_t i = 0; i < due.size(); ++i) state_->progress[due[i]] = {pass + 1, std::move(sums[i])};
}

int Renderer::passes_done() const {
  int least = pass_count();
  for (const State::TileProgress& progress : state_->progress) least = std::min(least, progress.passes);
  return least;
}

std::string Renderer::packed_passes(int index) const {
  if (!state_->path || state_->progress[index].passes == 0) return "";
  const auto& [passes, sums] = state_->progress[index];
  return std::string(reinterpret_cast<const char*>(&passes), sizeof passes)
      .append(reinterpret_cast<const char*>(sums.data()), sums.size() * sizeof(path::PixelSum));
}

void Renderer::unpack_passes(std::string_view bytes, int index, Film& film) const {
  const PixelRect area = tile(index);
  State::TileProgress progress{.sums =
                                   path::TileSums(static_cast<std::size_t>(area.width()) * area.height())};
  auto& [passes, sums] = progress;
  const std::size_t sum_bytes = sums.size() * sizeof(path::PixelSum);
  if (bytes.size() != sizeof passes + sum_bytes) throw InputError("a tile has the wrong size");
  std::memcpy(&passes, bytes.data(), sizeof passes);
  std::memcpy(static_cast<void*>(sums.data()), bytes.data() + sizeof passes, sum_bytes);
  if (passes < 1 || passes > pass_count()) throw InputError("a tile has the wrong number of passes");
  const path::PixelSum* sum = sums.data();
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x, ++sum) {
      if (sum->count < 1 || sum->count > samples_after(passes))
        throw InputError("a pixel has the wrong number of samples");
      film.at(x, y) = sum->mean();
    }
  }
  state_->progress[index] = std::move(progress);
}

std::vector<std::string> Renderer::warnings() const {
  std::vector<std::string> all = state_->path ? state_->path->warnings() : state_->classic->warnings();
  all.insert(all.end(), state_->warnings.begin(), state_->warnings.end());
  return all;
}

std::uint64_t Renderer::rays_traced() const { return state_->path ? state_->path->rays_traced() : 0; }

}  // namespace sdl
