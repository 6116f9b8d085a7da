#include "render/classic/lighting.h"

#include "render/classic/irradiance.h"
#include "render/classic/photon_map.h"
#include "render/classic/shadows.h"
#include "render/classic/subsurface.h"
#include "render/optics.h"

namespace sdl::classic {
namespace {

class Lighting {
 public:
  Lighting(Context& context, const SurfacePoint& surface, std::span<const LitLayer> layers,
           const Lineage& lineage)
      : context_(context),
        surface_(surface),
        layers_(layers),
        shines_(lineage.bounces == 0),
        has_subsurface_(shines_ && context.shared.features.subsurface && context.scene.settings.subsurface) {}

  /// Such a layer's diffuse light comes through the body.
  bool is_translucent(const LitLayer& layer) const { return has_subsurface_ && layer.finish->subsurface; }

  /// What the layers send back along the ray, of white light from the direction `toward`.
  Rgb response(const Vec3& toward, bool shines = true) {
    Rgb sum(0);
    for (const LitLayer& layer : layers_) sum += layer_response(layer, toward, shines && shines_);
    return sum;
  }

  Rgb from_light(const Light& light, const Receiver& receiver) {
    const LightRay ray = ray_to_light(light, receiver.point);
    const bool shines = light.kind != Light::Kind::Shadowless;
    const bool spread = light.area.illuminates && light.area.present() && !receiver.rough &&
                        context_.shared.features.area_lights;
    const float reach = spread ? 1 : light_reach(light, receiver.point, ray);
    if (reach == 0) return Rgb(0);
    const Rgb reflected = spread ? area_response(light, ray) : response(ray.direction, shines);
    if (is_black(reflected)) return reflected;
    return reflected * shadowed(context_, light, receiver, ray, light.color * reach);
  }

  /// The light that comes through the body, and with photons.
  [[gnu::noinline]] Rgb from_elsewhere(const Receiver& receiver, float weight) {
    Rgb color(0);
    for (const LitLayer& layer : layers_) {
      if (!is_translucent(layer)) continue;
      color += layer.body_color() * layer.finish->diffuse *
               light_through_body(context_, surface_, layer.finish->translucency, receiver.from, weight);
    }
    if (receiver.collects_photons) {
      context_.shared.photons->for_each_on_surface(
          surface_.info.point, surface_.info.normal, receiver.rough,
          [&](const Vec3& toward, const Rgb& light) { color += light * response(toward); });
    }
    return color;
  }

 private:
  [[gnu::noinline]] Rgb area_response(const Light& light, const LightRay& to_centre) {
    const AreaView view(light.area, to_centre.direction);
    const Vec3& point = surface_.info.point;
    Rgb sum(0);
    for (int i = 0; i < light.area.first_count; ++i) {
      for (int j = 0; j < light.area.second_count; ++j) {
        const Vec2 jitter = light.area.jitter ? context_.random.uniform_pair() - 0.5 : Vec2(0);
        const LightRay ray = ray_to_light(light, point, view.offset(Vec2(i, j) + jitter));
        sum += response(ray.direction) * light_reach(light, point, ray);
      }
    }
    return sum / static_cast<float>(light.area.first_count * light.area.second_count);
  }

  Rgb layer_response(const LitLayer& layer, const Vec3& toward, bool shines) {
    const Finish& finish = *layer.finish;
    const double cosine = dot(layer.normal, toward);
    const bool behind = cosine < 1e-10 && !surface_.look.double_illuminate;
    const float diffuse = is_translucent(layer) ? 0 : behind ? finish.diffuse_back : finish.diffuse;
    if (behind && diffuse == 0) return Rgb(0);

    auto amount = static_cast<float>(std::abs(cosine));
    if (finish.brilliance != 1) amount = raised(amount, finish.brilliance);
    amount *= diffuse * layer.opacity;
    if (finish.crand > 0) amount -= finish.crand * static_cast<float>(context_.random.uniform());
    Rgb color = amount * layer.pigment;

    const Vec3& view = surface_.info.ray_direction;
    if (shines && !behind) {
      float gloss = 0;
      if (finish.phong != 0)
        gloss += finish.phong * highlight(dot(mirrored(view, layer.normal), toward), finish.phong_size);
      if (finish.specular != 0) {
        const Vec3 half = toward - view;
        gloss += finish.specular * highlight(dot(half, layer.normal) / length(half), 1 / finish.roughness);
      }
      if (gloss > 0) color += gloss * metallic_tint(layer.pigment, finish.metallic, cosine);
    }
    if (finish.irid.amount != 0) color *= iridescence(context_.scene, layer, cosine, dot(view, layer.normal));
    return color * layer.showing;
  }

  Context& context_;
  const SurfacePoint& surface_;
  std::span<const LitLayer> layers_;
  bool shines_;
  bool has_subsurface_;
};

[[gnu::noinline]] Rgb from_radiosity(Context& context, const SurfacePoint& surface,
                                     std::span<const LitLayer> layers, const Lineage& lineage,
                                     const Departure& from) {
  const RadiositySettings& settings = *context.scene.settings.radiosity;
  if (lineage.bounces >= settings.recursion_limit) return Rgb(0);
  Rgb front(0);
  Rgb back(0);
  for (const LitLayer& layer : layers) {
    front += layer.body_color() * layer.finish->diffuse;
    back += layer.body_color() * layer.finish->diffuse_back;
  }
  const Vec3& normal = settings.normal ? layers.front().normal : surface.info.normal;
  Rgb color(0);
  for (const auto& [albedo, side] : {std::pair(front, 1.0), std::pair(back, -1.0)}) {
    if (max_component(abs(albedo)) * lineage.weight < 1e-3F) continue;
    const Site site{surface.info.point, side * surface.info.normal, side * surface.face_normal, surface.time,
                    from};
    color += albedo * irradiance(context, site, side * normal,
                                 max_component(abs(albedo)) * settings.brightness, lineage);
  }
  return color * settings.brightness;
}

}  // namespace

Rgb response(Context& context, const SurfacePoint& surface, std::span<const LitLayer> layers,
             const Vec3& toward, bool shines) {
  return Lighting(context, surface, layers, {}).response(toward, shines);
}

[[gnu::flatten]] Rgb local_color(Context& context, const SurfacePoint& surface,
                                 std::span<const LitLayer> layers, const Lineage& lineage,
                                 const Departure& from) {
  const SceneView& scene = context.scene;
  const Shared& shared = context.shared;
  const bool has_radiosity = shared.irradiance != nullptr;
  Rgb color = has_radiosity ? from_radiosity(context, surface, layers, lineage, from) : Rgb(0);
  if (context.survey != nullptr) return color;

  const Rgb ambient_light =
      has_radiosity && !scene.settings.old_version ? Rgb(0) : scene.settings.ambient_light;
  for (const LitLayer& layer : layers) {
    const Finish& finish = *layer.finish;
    color += layer.body_color() *
             (shared.features.lights ? finish.ambient * ambient_light + finish.emission : Rgb(1));
  }
  if (!shared.features.lights) return color;

  Lighting lighting(context, surface, layers, lineage);
  const bool collects_photons = shared.photons != nullptr && surface.look.photons.collect != Choice::Off;
  const Receiver receiver{
      surface.info.point, surface.time,        from,
      collects_photons,   lineage.bounces > 0, lineage.crossings == 0 ? context.patch : nullptr};
  for (const Light& light : scene.lights_on(surface.look)) color += lighting.from_light(light, receiver);
  if (collects_photons || scene.settings.subsurface)
    color += lighting.from_elsewhere(receiver, lineage.weight);
  return color;
}

}  // namespace sdl::classic
