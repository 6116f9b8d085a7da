#include "render/shading/principled.h"

#include "render/shading/optics.h"

namespace sdl {

SDL_KERNEL PrincipledPoint PrincipledPoint::of(const Rgb& base, const PrincipledAmounts& amounts, double eta,
                                               double view_cosine, bool covers_layer,
                                               const FacetAlbedos& albedos) {
  PrincipledPoint point{};
  point.base = glm::max(base, 0.0F);
  point.roughness = amounts.roughness;
  point.coating = amounts.coat;
  point.eta = static_cast<float>(eta);
  point.view_cosine = static_cast<float>(view_cosine);
  point.coat = amounts.coat * static_cast<float>(fresnel_reflectance(view_cosine, Principled::usual_ior));

  const Vec2f mirrors = albedos.at(amounts.roughness, view_cosine);
  // Light that one facet sends into another comes back in the same lobe, tinted once more (Turquin,
  // "Practical multiple scattering compensation for microfacet models"). Gives the albedo.
  const auto add_facets = [&](float share, const Rgb& head_on, float grazing) {
    const Rgb gain = share * (1.0F + head_on * (1 / mirrors.x - 1));
    point.head_on += gain * head_on;
    point.grazing += gain * grazing;
    return gain * (head_on * (mirrors.x - mirrors.y) + grazing * mirrors.y);
  };
  const float uncoated = 1 - point.coat;
  const float metal = uncoated * amounts.metallic;
  point.glass = covers_layer ? 0 : uncoated * amounts.glass();
  const float plastic = uncoated * (1 - amounts.metallic) * (covers_layer ? 1 : 1 - amounts.transmission);
  const auto sheen = static_cast<float>(square((eta - 1) / (eta + 1)));
  // Schlick's formula would leave a rim of light on a surface between equal indices.
  const Rgb plastic_gloss = add_facets(plastic, Rgb(sheen), std::min(1.0F, 50 * sheen));
  point.gloss = plastic_gloss + add_facets(metal, glm::min(point.base, 1.0F), 1);
  const Rgb body = point.base * glm::max(plastic - plastic_gloss, 0.0F);
  point.passed = body * (covers_layer ? amounts.transmission : 0);
  point.diffuse = body - point.passed;
  return point;
}

SDL_KERNEL Rgb PrincipledPoint::highlights(const Vec3& normal, const Vec3& to_viewer, const Vec3& to_light,
                                           float least_alpha) const {
  const Vec3 facet = unit_or(to_viewer + to_light, normal);
  const double incidence = dot(facet, to_viewer);
  const auto reflected = [&](float width) {
    return static_cast<float>(
        pi * Microfacets{width, view_cosine}.reflected(dot(facet, normal), dot(to_light, normal)));
  };
  const auto fresnel = [&](float share, double ratio) {
    return share > 0 ? share * static_cast<float>(fresnel_reflectance(incidence, ratio)) : 0;
  };
  const Rgb body = glm::mix(head_on, grazing, static_cast<float>(grazing_weight(incidence)));
  // Shadow rays do not bend, and would reach the inside of glass at angles that light cannot.
  return (body + fresnel(eta > 1 ? glass : 0, eta)) * reflected(std::max(alpha(), least_alpha)) +
         (coating > 0 ? fresnel(coating, Principled::usual_ior) * reflected(least_alpha) : 0);
}

SDL_KERNEL PrincipledPoint::Simplified PrincipledPoint::simplified() const {
  constexpr double roughest_mirror = 0.6;
  const auto blurred = static_cast<float>(ease(roughness / roughest_mirror));
  const float on_glass = glass > 0 ? glass * static_cast<float>(fresnel_reflectance(view_cosine, eta)) : 0;
  return {gloss * (1 - blurred) + coat + on_glass, base * (glass - on_glass), diffuse + gloss * blurred};
}

}  // namespace sdl
