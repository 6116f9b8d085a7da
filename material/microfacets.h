#pragma once

#include "core/math/directions.h"

namespace sdl {

/// Schlick's weight of the reflectance at a grazing angle, against that head on.
SDL_KERNEL inline double grazing_weight(double cosine) {
  const double rest = 1 - saturate(cosine);
  return square(square(rest)) * rest;
}

/// A GGX surface, as one viewer sees it. Cosines are with its normal.
struct Microfacets {
  double alpha;
  double view_cosine;
  /// Below 1, `sample` leaves out facets that would mirror the viewer into the surface.
  double cap = 1;

  /// With the lowest cap that loses no reflection (Eto and Tokuyoshi, "Bounded VNDF sampling for Smith-GGX
  /// reflections").
  SDL_KERNEL static Microfacets opaque(double alpha, double view_cosine) {
    const double reach = square(1 + std::sqrt(std::max(0.0, 1 - square(view_cosine))));
    return {alpha, view_cosine, (1 - square(alpha)) * reach / (reach + square(alpha * view_cosine))};
  }

  /// A facet that the viewer sees, around +z (Dupuy and Benyoub, "Sampling visible GGX normals with spherical
  /// caps").
  SDL_KERNEL Vec3 sample(const Vec3& to_viewer, const Vec2& numbers) const {
    const Vec3 stretch(alpha, alpha, 1);
    const Vec3 view = normalize(to_viewer * stretch);
    return unit_or((around_pole(1 - numbers.x * (1 + cap * view.z), numbers.y) + view) * stretch, {0, 0, 1});
  }

  /// Of the directions that sampled facets mirror the viewer into.
  SDL_KERNEL double mirror_density(double facet_cosine) const {
    return distribution(facet_cosine) / (2 * (cap * view_cosine + stretched(view_cosine)));
  }

  /// What perfect mirror facets reflect, times the light's cosine. Masking and shadowing are Smith's.
  SDL_KERNEL double reflected(double facet_cosine, double light_cosine) const {
    if (light_cosine <= 0) return 0;
    return distribution(facet_cosine) * light_cosine /
           (2 * (light_cosine * stretched(view_cosine) + view_cosine * stretched(light_cosine)));
  }

 private:
  SDL_KERNEL double distribution(double cosine) const {
    return cosine > 0 ? square(alpha) / (pi * square(1 + (square(alpha) - 1) * square(cosine))) : 0;
  }

  SDL_KERNEL double stretched(double cosine) const {
    return std::sqrt(square(alpha) + (1 - square(alpha)) * square(cosine));
  }
};

/// The integrals of `Microfacets::reflected` over all light, by roughness and the viewer's cosine.
struct FacetAlbedos {
  static constexpr int side = 24;

  /// The whole, and its part that `grazing_weight` leaves. Columns go by the root of the cosine.
  Vec2f cells[side][side];

  /// Worked out on first use.
  static const FacetAlbedos& table();

  SDL_KERNEL Vec2f at(double roughness, double view_cosine) const {
    const Vec2f place = Vec2(std::sqrt(saturate(view_cosine)), saturate(roughness)) * (side - 1.0);
    const int column = std::min(static_cast<int>(place.x), side - 2);
    const int row = std::min(static_cast<int>(place.y), side - 2);
    const auto along = [&](const Vec2f* line) {
      return glm::mix(line[column], line[column + 1], place.x - static_cast<float>(column));
    };
    return glm::mix(along(cells[row]), along(cells[row + 1]), place.y - static_cast<float>(row));
  }
};

}  // namespace sdl
