#pragma once

#include "render/path/scattering/material.h"
#include "render/path/world.h"
#include "render/shading/atmosphere.h"

namespace sdl::path {

/// A point where a path scatters: on a surface, or in a medium.
struct Vertex {
  ReferencePoint receiver;
  Ray arriving;
  Departure from;
  const PhysicalMaterial* shading = nullptr;
  const Bsdf* bsdf = nullptr;
  const Media* media = nullptr;      ///< In place of those two.
  bool lights_matt_surface = false;  ///< Whether the path has met one, or a medium.

  SDL_KERNEL Response respond(const Vec3& direction) const;
  SDL_KERNEL Volumes volumes_toward(const Vec3& direction) const;
};

/// How many samples of the emitters a vertex takes.
SDL_KERNEL int emitter_samples(const World& world, bool lights_matt_surface);

/// What a vertex sends back along the arriving ray, of those and of one sample of the sky. The paths
/// that go on from it must add the share that multiple importance sampling leaves to them.
SDL_LARGE_KERNEL Rgb from_emitters_and_sky(PathContext& context, const Vertex& vertex);

/// The same for every `light_source`, or for one chosen at random if there are more than `most_rays`.
SDL_LARGE_KERNEL Rgb from_lamps(PathContext& context, const Vertex& vertex, std::size_t most_rays);

/// At a hit on a `shadow_catcher`, one estimate of the share of all direct light that other objects let reach
/// it. Light passes straight through glass, as that of a `light_source` does.
SDL_KERNEL Rgb unshadowed_share(PathContext& context, const Ray& ray, const Hit& hit, const Volumes& volumes);

/// What fog and a fading interior leave of the light on a stretch, and what fog adds.
SDL_KERNEL Veil haze(const SceneView& scene, const Volumes& volumes, const Ray& ray, double length);

}  // namespace sdl::path
