#pragma once

#include "render/shading/optics.h"
#include "render/shading/principled.h"
#include "render/shading/surfaces.h"

namespace sdl {

/// One texture layer, evaluated. It shows nothing in the lanes where it is hidden, or belongs to another
/// texture.
template <int N>
struct LitLayer {
  const Finish* finish;
  const Packet<Vec3, N>* normals;
  Packet<Rgb, N> pigments;
  Packet<Rgb, N> showing;             ///< The share of it that the layers above, and blending, leave.
  Packet<float, N> opacities;         ///< Less what the finish's `fresnel` keeps in.
  Packet<float, N> alphas;            ///< The pigment's own opacity; set if the finish has `use_alpha`.
  double eta;                         ///< The relative index of refraction; set if the finish has `fresnel`.
  Packet<float, N> film_thicknesses;  ///< Set if the finish has `irid`.
  Packet<Vec3, N> bumped_normals;
  Packet<PrincipledPoint, N> principled;  ///< Set if the finish is.

  /// How much of the surface it makes up.
  SDL_KERNEL Rgb share(int lane) const { return showing[lane] * opacities[lane]; }
  SDL_KERNEL Rgb body_color(int lane) const { return showing[lane] * pigments[lane] * opacities[lane]; }

  /// The share of light that the finish's `fresnel` lets through the surface, either way.
  SDL_KERNEL float passing(double cosine) const {
    return 1 - finish->fresnel * static_cast<float>(fresnel_reflectance(std::abs(cosine), eta));
  }

  /// What `fresnel` and `use_alpha` leave of a highlight, for the cosine at the facets that make it.
  SDL_KERNEL float highlight_share(int lane, double cosine) const {
    return (finish->fresnel != 0 ? 1 - passing(cosine) : 1) * (finish->use_alpha ? alphas[lane] : 1);
  }

  /// The colours of a thin film, for the cosines of the ways in and out.
  SDL_KERNEL Rgb iridescence(const SceneView& scene, int lane, double cosine_in, double cosine_out) const {
    if (finish->irid.amount == 0) return Rgb(1);
    const auto path =
        static_cast<float>(2 * pi * film_thicknesses[lane] * (std::abs(cosine_in) + std::abs(cosine_out)));
    const Rgb phase = path / scene.settings.irid_wavelength;
    return 1.0F + finish->irid.amount * Rgb(std::cos(phase.r), std::cos(phase.g), std::cos(phase.b));
  }
};

/// Light that arrives from one side of the surface along a ray of its own. A lane that has none has no
/// weight.
template <int N>
struct Branch {
  const Packet<Vec3, N>* normals;
  float exponent;  ///< Reflections only.
  float fuzz;      ///< Reflections only, under the path tracer.
  Packet<Rgb, N> factors;
  Packet<float, N> weights;          ///< Of the ray, relative to its parent.
  Packet<Rgb, N> total_reflections;  ///< Transmissions only: the factor for a ray that cannot get through.
  Packet<float, N> clear_shares;     ///< Transmissions only: the grey of the factor, for alpha.
};

/// Everything that the textures at some hits ask for. Branches about the same normals are merged, so that
/// blended textures cost no more rays than one.
template <int N>
class Layers {
 public:
  /// A device has little stack, and leaves a sample that needs more to the CPU.
  static constexpr int capacity = on_device ? 6 : N == 1 ? limits::visible_layers : 8;

  /// A list that needs no construction.
  template <class T>
  struct List {
    T items[capacity];
    int count = 0;

    SDL_KERNEL std::span<T> all() { return {items, items + count}; }
    SDL_KERNEL std::span<const T> all() const { return {items, items + count}; }
  };

  /// `physical` follows optics where POV-Ray does not, and makes no branches for a `principled` finish.
  SDL_KERNEL Layers(const RenderSetup& setup, const Surfaces<N>& surfaces, const Volumes& volumes,
                    bool physical = false)
      : setup_(setup), surfaces_(surfaces), volumes_(volumes), physical_(physical) {}
  Layers(const Layers&) = delete;
  Layers& operator=(const Layers&) = delete;

  /// Takes what `Surfaces::for_each_stack` gives. False if the lower layers found no room.
  SDL_LARGE_KERNEL bool add_stack(std::span<const Layer> stack, const PointPacket<N>& at,
                                  const TextureSpace* space, const Packet<float, N>& weights);
  SDL_KERNEL void clear() { lit.count = reflections.count = transmissions.count = 0; }

  List<LitLayer<N>> lit;
  List<Branch<N>> reflections;
  List<Branch<N>> transmissions;  ///< With the top layer's normals.

 private:
  SDL_KERNEL void evaluate(const Layer& source, const PointPacket<N>& at, const TextureSpace* space,
                           LitLayer<N>& layer, Packet<Color, N>& colors) const;
  SDL_KERNEL void add_principled(LitLayer<N>& layer, const PointPacket<N>& at, bool covers_layer,
                                 const Packet<float, N>& weights, Packet<Rgb, N>& showing);
  SDL_KERNEL void add_reflection(const LitLayer<N>& layer, const Packet<float, N>& weights,
                                 const Packet<float, N>& strengths, Packet<Rgb, N>& showing);
  SDL_KERNEL void tint_by_film(const LitLayer<N>& layer, Packet<Rgb, N>& mirrored) const;
  SDL_KERNEL Branch<N>& branch_about(List<Branch<N>>& list, const Packet<Vec3, N>* normals, float exponent,
                                     float fuzz) const;

  const RenderSetup& setup_;
  const Surfaces<N>& surfaces_;
  const Volumes& volumes_;
  const bool physical_;
};

}  // namespace sdl
