#include "render/renderer.h"

#include "render/classic/integrator.h"
#include "scene/scene.h"

namespace sdl {

struct Renderer::State {
  PixelRect region;
  classic::Integrator integrator;

  int columns() const { return (region.width() + tile_side - 1) / tile_side; }
  int rows() const { return (region.height() + tile_side - 1) / tile_side; }
};

Renderer::Renderer(const Scene& scene, const RenderSettings& settings, const std::atomic<bool>& stop)
    : state_(new State{settings.region.value_or(PixelRect{0, 0, settings.width, settings.height}),
                       {*scene.view, settings, stop}}) {}

Renderer::~Renderer() = default;

int Renderer::tile_count() const { return state_->columns() * state_->rows(); }

PixelRect Renderer::tile(int index) const {
  const PixelRect& region = state_->region;
  const int left = region.left + index % state_->columns() * tile_side;
  const int top = region.top + index / state_->columns() * tile_side;
  return {left, top, std::min(left + tile_side, region.right), std::min(top + tile_side, region.bottom)};
}

void Renderer::render_tile(int index, Film& film) const { state_->integrator.render(tile(index), film); }

}  // namespace sdl
