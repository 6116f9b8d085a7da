#include "render/classic/media/subsurface.h"

#include "core/math/sampling.h"
#include "render/shading/shadows.h"
#include "render/shading/surfaces.h"

namespace sdl::classic {
namespace {

SDL_KERNEL Rgb direct_light(ShadingContext& context, const Appearance& look, const Receiver& receiver,
                            const Vec3& normal) {
  Rgb sum(0);
  for (const Light& light : context.scene.lights_on(look)) {
    const LightRay ray = ray_to_light(light, receiver.point);
    const auto strength =
        static_cast<float>(dot(normal, ray.direction)) * light_reach(light, receiver.point, ray);
    if (strength > 0) sum += shadowed(context, light, receiver, ray, light.color * strength);
  }
  return sum;
}

SDL_KERNEL Hit next_hit(const ShadingContext& context, const Ray& ray, const Departure& from) {
  HitSink sink(ray, {from.clearance, infinity}, Query::Nearest, from.solid);
  context.scene.solids.intersect(sink);
  return sink.hit();
}

}  // namespace

SDL_KERNEL Rgb light_through_body(ShadingContext& context, const Appearance& look, const Ray& inward,
                                  const Rgb& translucency_mm, const Departure& from, float weight) {
  const GlobalSettings& settings = context.scene.settings;
  const Rgb free_path = glm::max(translucency_mm, 1e-4F) / static_cast<float>(settings.mm_per_unit);
  const Vec3& point = inward.origin;

  // Rays from a point below the surface find the surface around it, whatever the shape.
  const Vec3 base =
      inward.at(std::min<double>(max_component(free_path), next_hit(context, inward, from).t / 2));
  const Frame frame = Frame::around(-inward.direction);
  const Vec2 shift = context.random.uniform_pair();
  const int count = std::max(4, static_cast<int>(static_cast<float>(settings.subsurface->diffuse_samples) *
                                                 std::fmin(std::fmax(weight, 0.0F), 1.0F)));

  Rgb sum(0);
  Rgb total(1e-30F);
  for (int i = 0; i < count && !context.stopped(); ++i) {
    const double height = 1 - 2 * (i + shift.x) / count;
    const double turn = 2 * pi * spread_number(i, shift.y);
    const Ray probe{
        base, frame.to_world({std::sqrt(1 - square(height)) * Vec2(std::cos(turn), std::sin(turn)), height}),
        inward.time};
    const Hit hit = next_hit(context, probe, {});
    if (!hit) continue;
    const SurfacePoint entry(probe, hit);
    // Burley's diffusion profile, times the area that the probe stands for.
    const double apart = std::max(distance(entry.points[0], point), 0.1 * distance(base, point));
    const Rgb far = exp(-static_cast<float>(apart / 3) / free_path);
    const double area = square(hit.t) / std::max(0.1, -dot(entry.face_normals[0], probe.direction));
    const Rgb share = (far + far * far * far) * static_cast<float>(area / apart);
    total += share;
    if (sum_of_magnitudes(far) < 1e-3F) continue;
    const Departure there{from.volumes, hit.solid, clearance(*hit.solid, entry.points[0], hit.t)};
    sum += share * direct_light(context, look, {entry.points[0], inward.time, there, false, true},
                                -entry.normals()[0]);
  }
  return sum / total;
}

}  // namespace sdl::classic
