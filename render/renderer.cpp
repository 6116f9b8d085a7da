#include "render/renderer.h"

#include "render/classic/integrator.h"
#include "render/path/integrator.h"
#include "scene/scene.h"

namespace sdl {

struct Renderer::State {
  PixelRect region;
  std::optional<classic::Integrator> classic;
  std::optional<path::Integrator> path;
  std::vector<path::TileSums> tile_sums;

  int columns() const { return (region.width() + tile_side - 1) / tile_side; }
  int rows() const { return (region.height() + tile_side - 1) / tile_side; }
};

Renderer::Renderer(const Scene& scene, const RenderSettings& settings, const std::atomic<bool>& stop)
    : state_(new State{settings.rendered_region()}) {
  const Integrator scenes_choice = scene.settings.path_tracing ? Integrator::Path : Integrator::Classic;
  if (settings.integrator.value_or(scenes_choice) == Integrator::Classic) {
    state_->classic.emplace(*scene.view, settings, stop);
  } else {
    state_->path.emplace(*scene.view, settings, stop);
    state_->tile_sums.resize(tile_count());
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

void Renderer::render_tile(int index, Film& film) const {
  if (state_->classic) return state_->classic->render(tile(index), film);
  path::TileSums sums;
  for (int pass = 0; pass < pass_count(); ++pass) state_->path->render_pass(pass, tile(index), sums, film);
}

int Renderer::pass_count() const { return state_->path ? state_->path->pass_count() : 0; }
int Renderer::samples_after(int passes) const { return state_->path->samples_after(passes); }

void Renderer::render_pass(int pass, int index, Film& film) const {
  state_->path->render_pass(pass, tile(index), state_->tile_sums[index], film);
}

std::vector<std::string> Renderer::warnings() const {
  return state_->path ? state_->path->warnings() : std::vector<std::string>();
}

std::uint64_t Renderer::rays_traced() const { return state_->path ? state_->path->rays_traced() : 0; }

}  // namespace sdl
