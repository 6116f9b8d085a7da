#include "render/shading/shadow_meter.h"

namespace sdl {
namespace {

SDL_KERNEL SceneView with_only_catchers(SceneView scene) {
  scene.solids = scene.catchers;
  return scene;
}

}  // namespace

SDL_KERNEL ShadowMeter::ShadowMeter(ShadingContext& context, const Ray& ray, const Hit& hit,
                                    const Volumes& volumes)
    : surface(ray, hit),
      receiver{surface.points[0], ray.time, surface.departure(0, volumes)},
      context_(context),
      stage_(with_only_catchers(context.scene)),
      stage_setup_{stage_, context.setup.features, false, context.setup.stop, context.setup.limits},
      on_stage_(stage_setup_) {}

SDL_KERNEL void ShadowMeter::add(const Light& light, const LightRay& ray, const Rgb& color,
                                 const Rgb& through) {
  // A negative light only darkens, and has no shadow to catch.
  const Rgb sent = glm::max(color, 0.0F);
  if (is_black(sent)) return;
  on_stage_.random = context_.random;
  const Rgb open = shadowed(on_stage_, light, receiver, ray, sent);
  if (is_black(open)) return;
  open_ += open;
  shaded_ += through * shadowed(context_, light, receiver, ray, sent);
}

SDL_KERNEL Rgb ShadowMeter::share() const {
  const float all = sum_of_magnitudes(open_);
  if (!(all > 0 && all < infinity)) return Rgb(1);
  const auto part = [&](float shaded, float open) {
    return static_cast<float>(saturate(open > 0 ? shaded / open : sum_of_magnitudes(shaded_) / all));
  };
  return {part(shaded_.r, open_.r), part(shaded_.g, open_.g), part(shaded_.b, open_.b)};
}

}  // namespace sdl
