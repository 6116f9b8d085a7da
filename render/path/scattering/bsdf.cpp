#include "render/path/scattering/bsdf.h"

#include "core/math/sampling.h"
#include "material/microfacets.h"
#include "render/shading/optics.h"

namespace sdl::path {
namespace {

using Kind = Lobe::Kind;

SDL_KERNEL Microfacets facets_of(const Lobe& lobe, const Vec3& to_viewer) {
  const double cosine = dot(lobe.axis, to_viewer);
  return lobe.kind == Kind::Facets ? Microfacets::opaque(lobe.roughness, cosine)
                                   : Microfacets{lobe.roughness, cosine};
}

/// Of the directions that the facets of glass refract the viewer into (Walter and others, "Microfacet models
/// for refraction through rough surfaces").
SDL_KERNEL double refraction_density(const Lobe& glass, const Vec3& to_viewer, const Vec3& direction) {
  const double eta = glass.eta;
  const Vec3 half = (to_viewer + eta * direction) * (eta > 1 ? -1.0 : 1.0);
  const Vec3 facet = unit_or(half, glass.axis);
  const double incidence = dot(facet, to_viewer);
  const double exit = -dot(facet, direction);
  if (incidence <= 0 || exit <= 0) return 0;
  const double of_facet = 4 * incidence * facets_of(glass, to_viewer).mirror_density(dot(facet, glass.axis));
  return of_facet * (1 - fresnel_reflectance(incidence, eta)) * square(eta) * exit / length_squared(half);
}

}  // namespace

SDL_KERNEL void Bsdf::add(Lobe lobe) {
  lobe.albedo = glm::max(lobe.albedo, 0.0F);
  if (!(strength(lobe) > 0)) return;
  if (lobe.kind == Kind::Glossy && dot(lobe.axis, to_viewer_) <= 0) lobe.axis = face_normal_;
  Lobe* const same = std::find_if(lobes_, lobes_ + count_, [&](const Lobe& other) {
    return other.kind == lobe.kind && other.axis == lobe.axis && other.roughness == lobe.roughness &&
           !lobe.is_tinted();
  });
  if (same == lobes_ + capacity) return;
  total_strength_ += strength(lobe);
  if (same == lobes_ + count_) {
    lobes_[count_++] = lobe;
  } else {
    same->albedo += lobe.albedo;
  }
}

SDL_KERNEL void Bsdf::conserve_energy() {
  const float most = max_component(albedo());
  if (most <= 1) return;
  for (Lobe& lobe : std::span(lobes_, count_)) lobe.albedo /= most;
  total_strength_ /= most;
}

SDL_KERNEL Rgb Bsdf::albedo() const {
  Rgb sum(0);
  for (const Lobe& lobe : lobes()) sum += lobe.albedo;
  return sum;
}

SDL_KERNEL Rgb Bsdf::clear_share() const {
  for (const Lobe& lobe : lobes()) {
    if (lobe.kind == Kind::Clear) return lobe.albedo;
  }
  return Rgb(0);
}

SDL_KERNEL bool Bsdf::has_rough_lobe() const {
  return std::any_of(lobes_, lobes_ + count_, [](const Lobe& lobe) { return lobe.is_rough(); });
}

SDL_KERNEL bool Bsdf::has(Kind kind) const {
  for (const Lobe& lobe : lobes()) {
    if (lobe.kind == kind) return true;
  }
  return false;
}

SDL_KERNEL bool Bsdf::refracts_from(const Vec3& direction) const {
  return dot(direction, face_normal_) < 0 && has(Kind::Glass);
}

SDL_KERNEL Vec3 Bsdf::facing() const {
  return has(Kind::Translucent) || has(Kind::Glass) ? Vec3(0) : face_normal_;
}

SDL_KERNEL [[gnu::noinline]] Response Bsdf::unfolded(const Lobe& lobe, const Vec3& direction,
                                                     bool is_behind) const {
  const auto tinted = [](const Rgb& tint, double density) {
    return Response{tint * static_cast<float>(density), density};
  };
  if (is_behind) return tinted(lobe.tint, refraction_density(lobe, to_viewer_, direction));

  const Microfacets facets = facets_of(lobe, to_viewer_);
  const Vec3 facet = unit_or(to_viewer_ + direction, -lobe.axis);
  const double density = facets.mirror_density(dot(facet, lobe.axis));
  if (lobe.kind == Kind::Glossy) return tinted(Rgb(1), density);
  const double incidence = dot(facet, to_viewer_);
  if (lobe.kind == Kind::Glass) return tinted(Rgb(1), density * fresnel_reflectance(incidence, lobe.eta));
  const double light_cosine = dot(direction, lobe.axis);
  if (light_cosine <= 0) return {};
  return {glm::mix(lobe.tint, lobe.grazing_tint, static_cast<float>(grazing_weight(incidence))) *
              static_cast<float>(facets.reflected(dot(facet, lobe.axis), light_cosine)),
          density};
}

SDL_KERNEL Response Bsdf::respond(const Lobe& lobe, const Vec3& direction) const {
  const bool is_behind = dot(direction, face_normal_) < 0;
  if (!lobe.is_rough() || (lobe.kind != Kind::Glass && is_behind != (lobe.kind == Kind::Translucent)))
    return {};
  if (lobe.is_diffuse()) {
    const double density = diffuse_density(lobe.axis, face_normal_, direction);
    return {Rgb(static_cast<float>(density)), density};
  }
  const Response straight = unfolded(lobe, direction, is_behind);
  const Response across = unfolded(lobe, mirrored(direction, face_normal_), is_behind);
  return {straight.value + across.value, straight.density + across.density};
}

SDL_KERNEL [[gnu::flatten]] Response Bsdf::respond(const Vec3& direction) const {
  Response response;
  double glossy = 0;
  for (const Lobe& lobe : lobes()) {
    const Response own = respond(lobe, direction);
    response.value += lobe.albedo * own.value;
    response.density += chance_of(lobe) * own.density;
    if (!lobe.is_diffuse()) glossy += chance_of(lobe) * own.density;
  }
  if (glossy > 0) response.glossy_share = static_cast<float>(glossy / response.density);
  return response;
}

SDL_KERNEL Rgb Bsdf::tint(const Lobe& lobe, const Vec3& direction) const {
  if (!lobe.is_tinted()) return Rgb(1);
  const Response own = respond(lobe, direction);
  return own.density > 0 ? own.value / static_cast<float>(own.density) : Rgb(0);
}

SDL_KERNEL const Lobe& Bsdf::choose(double number) const {
  double left = number * total_strength_;
  for (const Lobe& lobe : lobes()) {
    if ((left -= strength(lobe)) < 0) return lobe;
  }
  return lobes().back();
}

SDL_KERNEL [[gnu::flatten]] Vec3 Bsdf::sample(const Lobe& lobe, const Vec2& numbers, double crossing) const {
  Vec3 direction = lobe.axis;
  bool goes_behind = lobe.kind == Kind::Translucent || lobe.always_crosses();
  if (lobe.is_diffuse()) {
    direction = diffuse_direction(lobe.axis, numbers);
  } else if (lobe.is_rough()) {
    const Frame frame = Frame::around(lobe.axis);
    const Vec3 facet =
        frame.to_world(facets_of(lobe, to_viewer_).sample(frame.to_local(to_viewer_), numbers));
    goes_behind =
        lobe.kind == Kind::Glass && crossing >= fresnel_reflectance(dot(facet, to_viewer_), lobe.eta);
    direction =
        goes_behind ? refraction(-to_viewer_, facet, 1.0 / lobe.eta).direction : mirrored(-to_viewer_, facet);
    // The other facets make up for one whose reflection is hidden.
    if (lobe.kind == Kind::Facets && dot(direction, lobe.axis) <= 0) return Vec3(0);
  }
  return folded(direction, face_normal_, goes_behind);
}

}  // namespace sdl::path
