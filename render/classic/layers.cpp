#include "render/classic/layers.h"

#include "render/optics.h"

namespace sdl::classic {
namespace {

[[gnu::always_inline]] inline void add_branch(Layers::List<Branch>& list, const Branch& branch) {
  for (Branch& other : std::span(list.items, list.count)) {
    if (other.normal != branch.normal || other.exponent != branch.exponent || other.fuzz != branch.fuzz)
      continue;
    other.factor += branch.factor;
    other.total_reflection += branch.total_reflection;
    other.clear_share += branch.clear_share;
    other.weight = std::max(other.weight, branch.weight);
    return;
  }
  list.items[list.count++] = branch;
}

/// The layer's reflectance, and how much the mirror ray can matter.
Branch reflection_of(const LitLayer& layer, const SurfacePoint& surface, const Volumes& volumes,
                     bool physical) {
  const Reflection& reflection = layer.finish->reflection;
  const double cosine = -dot(surface.info.ray_direction, layer.normal);
  Rgb amount = reflection.max;
  float weight = max_component(glm::max(reflection.min, reflection.max));
  if (reflection.min != reflection.max) {
    const double grazing =
        reflection.fresnel
            ? fresnel_reflectance(std::abs(cosine), relative_ior(volumes, surface.look.volume, physical))
            : raised(static_cast<float>(std::max(0.0, 1 - cosine)), reflection.falloff);
    amount = glm::mix(reflection.min, reflection.max, static_cast<float>(grazing));
    if (reflection.fresnel) weight = max_component(amount);
  }
  return {layer.normal, amount * metallic_tint(layer.pigment, reflection.metallic, cosine),
          weight,       reflection.exponent,
          Rgb(0),       reflection.fuzz};
}

float film_thickness(const SceneView& scene, const Iridescence& irid, const Vec3& point) {
  if (irid.amount == 0 || irid.turbulence == 0) return irid.thickness;
  const double swirl = turbulence(point, {.octaves = 5}, scene.settings.noise.generator);
  return irid.thickness * static_cast<float>(1 + irid.turbulence * (2 * swirl - 1));
}

[[gnu::always_inline]] inline Rgb mirror_film(const SceneView& scene, const SurfacePoint& surface,
                                              const LitLayer& layer) {
  if (layer.finish->irid.amount == 0) return Rgb(1);
  const double cosine = dot(surface.info.ray_direction, layer.normal);
  return iridescence(scene, layer, cosine, cosine);
}

}  // namespace

void Layers::add_stack(const SceneView& scene, const SurfacePoint& surface, const Volumes& volumes,
                       std::span<const Layer> stack, const TexturePoint& at, float weight) {
  const int top = lit.count;
  Rgb showing(1);
  float strength = 1;
  for (const Layer& source : stack) {
    if (lit.count == capacity) {
      overflowed = true;
      return;
    }
    const Finish& finish = *source.finish;
    const Vec3 normal = surface.normal_of(source, at);
    const Color color = surface.color_of(source, at, normal);
    LitLayer& layer = lit.items[lit.count++];
    layer = {normal,
             color.rgb,
             showing * weight,
             opacity(color, scene.settings.old_version),
             film_thickness(scene, finish.irid, surface.info.point),
             &finish};
    showing *= color.transmission();
    if (finish.reflection.any()) {
      Branch mirror = reflection_of(layer, surface, volumes, physical);
      if (finish.conserve_energy) showing *= glm::min(1.0F - mirror.factor, 1.0F);
      mirror.factor *= weight * mirror_film(scene, surface, layer);
      mirror.weight *= strength;
      add_branch(reflections, mirror);
    }
    strength = std::min(1.0F, std::abs(grey(showing)));
    if (strength <= scene.settings.adc_bailout) return;
  }
  if (lit.count == top) return;
  const LitLayer& outermost = lit.items[top];
  weight *= refraction_amount(surface.look.volume);
  add_branch(transmissions, {outermost.normal, showing * weight, max_component(abs(showing)), 1,
                             weight * mirror_film(scene, surface, outermost), 0, strength * weight});
}

Rgb iridescence(const SceneView& scene, const LitLayer& layer, double cosine_in, double cosine_out) {
  const auto path =
      static_cast<float>(2 * pi * layer.film_thickness * (std::abs(cosine_in) + std::abs(cosine_out)));
  const Rgb phase = path / scene.settings.irid_wavelength;
  return 1.0F + layer.finish->irid.amount * Rgb(std::cos(phase.r), std::cos(phase.g), std::cos(phase.b));
}

double relative_ior(const Volumes& volumes, const Volume* volume, bool physical) {
  const double own = volume->interior->ior;
  if (!volumes.holds(volume)) return own / volumes.ior();
  // In POV-Ray, glass within a room or a sky dome does not reflect inward, and scenes are tuned to that.
  if (!physical && volumes.all().size() > 1) return volumes.ior() / own;
  Volumes beyond = volumes;
  beyond.toggle(volume);
  return beyond.ior() / own;
}

Boundary::Boundary(const Volumes& before, const Volumes& after)
    : ior_ratio(static_cast<double>(before.ior()) / after.ior()),
      dispersion_ratio(static_cast<double>(before.dispersion()) / after.dispersion()) {
  for (const Volume* side : {before.newest(), after.newest()}) {
    if (side != nullptr && side->interior->dispersion != 1)
      bands = std::max(bands, side->interior->dispersion_samples);
  }
}

}  // namespace sdl::classic
