#pragma once

#include "material/microfacets.h"
#include "material/principled.h"

namespace sdl {

/// What a point of a `principled` finish does with the light that leaves toward one viewer. From the top, it
/// is a smooth coat; then metal, plastic and glass side by side. Each part has only what those above it
/// leave, so for a white base the albedos add up to 1.
struct PrincipledPoint {
  float coat;   ///< What it mirrors.
  Rgb gloss;    ///< The albedo of the metal's and the plastic's facets.
  Rgb head_on;  ///< Their reflectance, raised by the light that goes from facet to facet.
  Rgb grazing;  ///< The same at 90 degrees.
  Rgb diffuse;  ///< The albedo of the plastic's body.
  float glass;  ///< What meets glass, and is then reflected or refracted.
  Rgb passed;   ///< What goes on to the layer below, if there is one.
  Rgb base;
  float roughness;
  float coating;  ///< The coat's amount.
  float eta;      ///< The index of refraction beyond the surface, over that before it.
  float view_cosine;

  /// Over another layer, `transmission` makes a varnish rather than glass.
  SDL_KERNEL static PrincipledPoint of(const Rgb& base, const PrincipledAmounts& amounts, double eta,
                                       double view_cosine, bool covers_layer, const FacetAlbedos& albedos);

  SDL_KERNEL float alpha() const { return roughness * roughness; }

  /// The highlights of a `light_source`, in units where white matte facing it gives 1. They are blurred to
  /// `least_alpha`.
  SDL_KERNEL Rgb highlights(const Vec3& normal, const Vec3& to_viewer, const Vec3& to_light,
                            float least_alpha) const;

  /// For the classic integrator, which has only sharp rays.
  struct Simplified {
    Rgb mirror;
    Rgb refracted;
    Rgb matte;  ///< Of light from all around: `diffuse`, and the gloss that is too rough for a mirror.
  };
  SDL_KERNEL Simplified simplified() const;
};

}  // namespace sdl
