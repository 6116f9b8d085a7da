#pragma once

#include <span>

#include "core/color.h"
#include "core/math/sampling.h"
#include "render/shading/optics.h"

namespace sdl::path {

/// One way in which a surface sends light on. Its value is its albedo times the density that it samples, so
/// it neither gains nor loses energy at any angle. `Facets` and `Glass` then multiply that by a tint.
struct Lobe {
  enum class Kind : std::uint8_t {
    Diffuse,
    Translucent,  ///< Diffuse, from the far side.
    Glossy,       ///< GGX microfacets.
    Facets,       ///< The same, with masking and Schlick's Fresnel term.
    Glass,        ///< GGX microfacets that reflect or refract.
    Mirror,
    Refraction,
    Clear,  ///< Straight on, so that shadow rays can pass too.
  };

  Kind kind;
  Vec3 axis;  ///< The shading normal of a rough lobe; the direction of a sharp one.
  Rgb albedo;
  float roughness;  ///< GGX's alpha.
  bool disperses;
  /// For `Facets`, the reflectance head on over the albedo. For `Glass`, the colour of what it refracts.
  Rgb tint;
  Rgb grazing_tint;  ///< `Facets` only.
  float eta;         ///< `Glass` only: the index beyond it, over that before.

  SDL_KERNEL bool is_rough() const { return kind <= Kind::Glass; }
  SDL_KERNEL bool is_diffuse() const { return kind <= Kind::Translucent; }
  SDL_KERNEL bool is_tinted() const { return kind == Kind::Facets || kind == Kind::Glass; }
  SDL_KERNEL bool always_crosses() const { return kind >= Kind::Refraction; }
};

/// Bumps and roughness send some directions to the wrong side of the true surface. Those are folded back
/// across it, rather than lost.
SDL_KERNEL inline Vec3 folded(const Vec3& direction, const Vec3& face_normal, bool goes_behind) {
  const bool is_behind = dot(direction, face_normal) < 0;
  return pick(goes_behind ? is_behind : !is_behind, direction, mirrored(direction, face_normal));
}

/// Before folding.
SDL_KERNEL inline Vec3 diffuse_direction(const Vec3& axis, const Vec2& numbers) {
  return Frame::around(axis).to_world(square_to_cosine_hemisphere(numbers));
}

/// After folding, on the side that the lobe serves.
SDL_KERNEL inline double diffuse_density(const Vec3& axis, const Vec3& face_normal, const Vec3& direction) {
  const double straight = dot(axis, direction);
  const double across = dot(axis, mirrored(direction, face_normal));
  return ((straight > 0 ? straight : 0) + (across > 0 ? across : 0)) * (1 / pi);
}

/// What a point makes of light from one direction.
struct Response {
  Rgb value{0};        ///< Includes the cosine.
  double density = 0;  ///< With which the point itself samples that direction.
  float glossy_share = 0;
};

class Bsdf {
 public:
  /// Both point away from the surface, on the viewer's side.
  SDL_KERNEL Bsdf(const Vec3& to_viewer, const Vec3& face_normal)
      : to_viewer_(to_viewer), face_normal_(face_normal) {}

  SDL_LARGE_KERNEL void add(Lobe lobe);
  /// Scales the lobes down if they would return more light than arrives.
  SDL_KERNEL void conserve_energy();

  SDL_KERNEL std::span<const Lobe> lobes() const { return {lobes_, count_}; }
  SDL_KERNEL Rgb albedo() const;
  SDL_KERNEL Rgb clear_share() const;
  SDL_KERNEL bool has_rough_lobe() const;
  /// Whether light from there comes through rough glass, and so from other volumes.
  SDL_KERNEL bool refracts_from(const Vec3& direction) const;
  /// The normal of the side that rough lobes take light from; zero for both.
  SDL_KERNEL Vec3 facing() const;

  /// Of the rough lobes.
  SDL_LARGE_KERNEL Response respond(const Vec3& direction) const;

  /// There must be a lobe.
  SDL_KERNEL const Lobe& choose(double number) const;
  SDL_KERNEL float chance_of(const Lobe& lobe) const { return strength(lobe) / total_strength_; }
  /// `crossing` chooses between the reflection and the refraction of `Glass`. `Facets` may give zero.
  SDL_LARGE_KERNEL Vec3 sample(const Lobe& lobe, const Vec2& numbers, double crossing = 0) const;
  /// What the albedo is multiplied by, in a direction that the lobe has sampled.
  SDL_KERNEL Rgb tint(const Lobe& lobe, const Vec3& direction) const;

 private:
  static constexpr std::size_t capacity = 32;

  SDL_KERNEL static float strength(const Lobe& lobe) { return sum_of_magnitudes(lobe.albedo); }
  SDL_KERNEL bool has(Lobe::Kind kind) const;
  /// These give a lobe's tinted density in place of its value.
  SDL_KERNEL Response respond(const Lobe& lobe, const Vec3& direction) const;
  SDL_LARGE_KERNEL Response unfolded(const Lobe& lobe, const Vec3& direction, bool is_behind) const;

  Vec3 to_viewer_;
  Vec3 face_normal_;
  float total_strength_ = 0;
  std::size_t count_ = 0;
  Lobe lobes_[capacity];
};

}  // namespace sdl::path
