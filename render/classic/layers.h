#pragma once

#include "render/optics.h"
#include "render/surface_point.h"
#include "render/volumes.h"

namespace sdl::classic {

/// One texture layer, evaluated at a hit.
struct LitLayer {
  Vec3 normal;
  Rgb pigment;
  Rgb showing;  ///< The share of it that the layers above, and blending, leave.
  float opacity;
  float film_thickness;  ///< Of `irid`.
  const Finish* finish;

  SDL_KERNEL Rgb body_color() const { return showing * pigment * opacity; }
};

/// Light that arrives from one side of the surface along a ray of its own.
struct Branch {
  Vec3 normal;
  Rgb factor;
  float weight;          ///< Of the ray, relative to its parent.
  float exponent;        ///< Reflections only.
  Rgb total_reflection;  ///< Transmissions only: the factor for a ray that cannot get through.
  float fuzz;            ///< Reflections only, under the path tracer.
  float clear_share;     ///< Transmissions only: the grey of the factor, for alpha.
};

/// Everything that the textures at a hit ask for. Branches about the same normal are merged, so that blended
/// textures cost no more rays than one.
struct Layers {
  static constexpr int capacity = limits::visible_layers;

  /// A list that needs no construction.
  template <class T>
  struct List {
    T items[capacity];
    int count = 0;

    SDL_KERNEL std::span<const T> all() const { return {items, static_cast<std::size_t>(count)}; }
  };

  List<LitLayer> lit;
  List<Branch> reflections;
  List<Branch> transmissions;  ///< With the top layer's normal.
  bool overflowed = false;
  bool physical = false;  ///< Follows optics where POV-Ray does not.

  /// Whether a stack of that many layers surely fits.
  SDL_KERNEL bool has_room_for(std::size_t layers) const {
    return lit.count == 0 || lit.count + layers <= capacity;
  }

  SDL_KERNEL void add_stack(const SceneView& scene, const SurfacePoint& surface, const Volumes& volumes,
                            std::span<const Layer> stack, const TexturePoint& at, float weight);
  SDL_KERNEL void clear() { lit.count = reflections.count = transmissions.count = 0; }
};

/// The colours of a thin film, for the cosines of the ways in and out.
SDL_KERNEL Rgb iridescence(const SceneView& scene, const LitLayer& layer, double cosine_in,
                           double cosine_out);

/// A mirror ray that stays above the true surface, however the normal is bent.
SDL_KERNEL inline Vec3 reflection_direction(const Vec3& direction, const Vec3& normal,
                                            const Vec3& true_normal) {
  const Vec3 mirror = mirrored(direction, normal);
  return pick(dot(mirror, true_normal) >= 0, mirror,
              mirrored(pick(dot(mirror, normal) < 0, direction, mirror), true_normal));
}

SDL_KERNEL inline float refraction_amount(const Volume* volume) {
  return volume != nullptr ? volume->interior->refraction : 1;
}

/// The index of refraction beyond a volume's surface, divided by that before it.
SDL_KERNEL double relative_ior(const Volumes& volumes, const Volume* volume, bool physical = false);

/// The index of refraction and the dispersion before a surface, each divided by that after it.
struct Boundary {
  double ior_ratio = 1;
  double dispersion_ratio = 1;
  int bands = 0;

  SDL_KERNEL Boundary(const Volumes& before, const Volumes& after);
  SDL_KERNEL bool disperses() const { return std::abs(dispersion_ratio - 1) > 1e-10 && bands > 1; }
  SDL_KERNEL bool bends() const { return std::abs(ior_ratio - 1) > 1e-10 || disperses(); }
  SDL_KERNEL double ratio_at(float spectral_position) const {
    return disperses() ? ior_ratio * std::pow(dispersion_ratio, spectral_position) : ior_ratio;
  }
};

}  // namespace sdl::classic
