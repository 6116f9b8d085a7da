#pragma once

#include "core/math/random.h"
#include "render/film/film.h"
#include "scene/view.h"

namespace sdl {

/// The length of a ray that hits nothing, for fog and media.
SDL_CONSTANT double endless_ray = 2e10;

/// The sky sphere over the background. Only `for_alpha` can it be transparent.
SDL_KERNEL Pixel sky_color(const SceneView& scene, const Vec3& direction, bool for_alpha = false);

/// What a ray straight from the camera sees of a sky or background that says `no_image`.
SDL_KERNEL inline Pixel hidden_sky(bool for_alpha) { return {Rgb(0), for_alpha ? 1.0F : 0.0F}; }

template <int N>
SDL_LARGE_KERNEL void find_sky_colors(const SceneView& scene, const Packet<Vec3, N>& directions,
                                      Count<N> count, bool for_alpha, Packet<Pixel, N>& pixels);

/// What a stretch of fog or media does to the light from behind it.
struct Veil {
  Rgb transmission{1};
  Rgb glow{0};
};

template <int N>
struct Veils {
  Packet<Rgb, N> transmissions;
  Packet<Rgb, N> glows;

  SDL_KERNEL Veil operator[](int lane) const { return {transmissions[lane], glows[lane]}; }
};

template <int N>
SDL_LARGE_KERNEL void find_fog(const SceneView& scene, const Packet<Vec3, N>& origins,
                               const Packet<Vec3, N>& directions, const Packet<double, N>& distances,
                               Count<N> count, Veils<N>& veils);

SDL_KERNEL Veil fog_veil(const SceneView& scene, const Ray& ray, double distance);
SDL_LARGE_KERNEL Veil rainbow_veil(const Rainbow& rainbow, const Ray& ray, double distance, Random& random);

}  // namespace sdl
