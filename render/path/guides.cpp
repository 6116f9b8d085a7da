#include "render/path/guides.h"

#include <tbb/parallel_for.h>

#include "render/path/eye.h"
#include "render/path/scattering/material.h"
#include "render/shading/atmosphere.h"

namespace sdl::path {
namespace {

struct Guide {
  Rgb albedo{0};
  Rgb normal{0};
};

/// Null if the surface itself shows more than any sharp reflection or refraction in it.
const Lobe* leading_sharp_lobe(const Bsdf& bsdf, const Rgb& emission) {
  float rough = sum_of_magnitudes(emission);
  const Lobe* leader = nullptr;
  for (const Lobe& lobe : bsdf.lobes()) {
    if (lobe.is_rough()) {
      rough += sum_of_magnitudes(lobe.albedo);
    } else if (leader == nullptr || bsdf.chance_of(lobe) > bsdf.chance_of(*leader)) {
      leader = &lobe;
    }
  }
  return leader != nullptr && sum_of_magnitudes(leader->albedo) > rough ? leader : nullptr;
}

Guide trace_guide(const RenderSetup& setup, Ray ray, Sampler sampler) {
  const SceneView& scene = setup.scene;
  constexpr int most_surfaces = 16;
  Volumes volumes = Volumes::at_camera(scene, ray);
  RayKinds kinds = ray_kind::image | ray_kind::behind_catchers;
  Rgb tint(1);
  Hit hit;
  for (int i = 0; i < most_surfaces; ++i, sampler.next_vertex()) {
    HitSink sink(ray, {hit ? clearance(*hit.solid, ray.origin, hit.t) : scene.camera_clearance, infinity},
                 Query::Nearest, hit.solid);
    scene.solids.intersect(sink, kinds);
    hit = wall_in_place_of(sink.hit(), scene, sink, volumes, kinds);
    if (!hit && (kinds & ray_kind::behind_catchers) != 0 && scene.atmosphere.hides_sky) return {};
    if (!hit) return {tint * sky_color(scene, ray.direction).color};
    const PhysicalMaterial shading(setup, ray, hit, volumes, sampler.number(Draw::Texture));
    const Bsdf bsdf = shading.bsdf();
    const Lobe* const lobe = leading_sharp_lobe(bsdf, shading.emission());
    if (lobe == nullptr) {
      const Vec3 normal =
          shading.layers().empty() ? shading.surface.normals()[0] : (*shading.layers().front().normals)[0];
      return {tint * (bsdf.albedo() + shading.emission()), normal};
    }
    tint *= lobe->albedo;
    if (lobe->kind != Lobe::Kind::Clear) kinds &= ~ray_kind::behind_catchers;
    if (lobe->always_crosses()) {
      volumes.toggle(shading.surface.look.volume);
    } else {
      kinds = ray_kind::reflection;
    }
    ray = {shading.surface.points[0], bsdf.sample(*lobe, Vec2(0)), ray.time};
  }
  return {};
}

}  // namespace

Guides render_guides(const SceneView& scene, const RenderSettings& settings, const PixelRect& region) {
  const int samples = scene.has_motion || scene.camera.lens.blurs() ? 32 : 8;
  const std::atomic<bool> never = false;
  LimitLog limits;
  const RenderSetup setup{scene, {}, false, never, limits};
  Guides guides{Film(settings.width, settings.height), Film(settings.width, settings.height)};
  tbb::parallel_for(region.top, region.bottom, [&](int y) {
    for (int x = region.left; x < region.right; ++x) {
      for (int index = 0; index < samples; ++index) {
        const EyeSample eye(scene.camera, settings, x, y, index);
        const Guide guide = eye.primary ? trace_guide(setup, eye.primary->ray, eye.sampler) : Guide{};
        if (!std::isfinite(sum_of_magnitudes(guide.albedo + guide.normal))) continue;
        guides.albedo.at(x, y).color += clamp(guide.albedo, 0.0F, 1.0F) / static_cast<float>(samples);
        guides.normal.at(x, y).color += guide.normal / static_cast<float>(samples);
      }
    }
  });
  return guides;
}

}  // namespace sdl::path
