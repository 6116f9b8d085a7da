#pragma once

#include "render/path/scattering/bsdf.h"
#include "render/shading/boundary.h"
#include "render/shading/layers.h"

namespace sdl::path {

/// A path takes one of this many colours when it first meets `dispersion`.
inline constexpr int spectral_bands = 70;

/// A box of smoke may stand in the floor's own surface, and must not let paths out through it. Returns an
/// opaque hit at the very point where `hit` would leave a medium, or else `hit`. `query` is what found it.
SDL_KERNEL Hit wall_in_place_of(const Hit& hit, const SceneView& scene, const HitSink& query,
                                const Volumes& volumes, RayKinds kinds);

/// A hit's texture, read as a physical material.
class PhysicalMaterial {
 public:
  /// Of blended textures only one counts, which `number` chooses.
  SDL_LARGE_KERNEL PhysicalMaterial(const RenderSetup& setup, const Ray& ray, const Hit& hit,
                                    const Volumes& volumes, double number);

  SDL_KERNEL std::span<const LitLayer<1>> layers() const { return layers_.lit.all(); }
  SDL_KERNEL Rgb emission() const;
  SDL_LARGE_KERNEL Bsdf bsdf(int band = spectral_bands / 2) const;

  const SurfacePoint surface;

 private:
  SDL_KERNEL void add_body_and_highlights(const LitLayer<1>& layer, Bsdf& bsdf) const;
  SDL_KERNEL void add_principled(const LitLayer<1>& layer, int band, Bsdf& bsdf) const;
  SDL_KERNEL void add_glass(const LitLayer<1>& layer, int band, Bsdf& bsdf) const;
  SDL_KERNEL Boundary boundary() const;
  SDL_KERNEL void add_transmission(const Branch<1>& branch, int band, Bsdf& bsdf) const;

  const SceneView& scene_;
  const Volumes& volumes_;
  Layers<1> layers_;
};

}  // namespace sdl::path
