#include "render/classic/catcher.h"

#include "core/math/sampling.h"
#include "render/shading/atmosphere.h"
#include "render/shading/shadow_meter.h"

namespace sdl::classic {

SDL_KERNEL Rgb unshadowed_share(ClassicContext& context, const Ray& ray, const Hit& hit,
                                const Volumes& volumes) {
  ShadowMeter meter(context, ray, hit, volumes);
  const Vec3& point = meter.receiver.point;
  for (const Light& light : context.scene.lights_on(meter.surface.look)) {
    const LightRay way = ray_to_light(light, point);
    meter.add(light, way, light.color * (light_reach(light, point, way) * meter.cosine_to(way.direction)));
  }
  if (context.prepass.irradiance == nullptr) return meter.share();

  constexpr int sky_rays = 64;
  const Frame frame = Frame::around(meter.surface.normals()[0]);
  const Vec2 shift = context.random.uniform_pair();
  const float weight = context.scene.settings.radiosity->brightness / sky_rays;
  for (int i = 0; i < sky_rays; ++i) {
    const Vec3 direction = normalize(frame.to_world(square_to_cosine_hemisphere(spread_point(i, shift))));
    meter.add(Light{}, {direction, endless_ray}, sky_color(context.scene, direction).color * weight);
  }
  return meter.share();
}

}  // namespace sdl::classic
