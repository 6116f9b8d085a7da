#pragma once

#include "render/path/lights/emitters.h"
#include "render/path/lights/sky.h"
#include "render/path/sampler.h"
#include "render/settings.h"
#include "render/shading/context.h"

namespace sdl {
struct PhotonMaps;
}

namespace sdl::path {

/// All that the paths of a picture read.
struct Plan {
  const SceneView* view;
  RenderSettings settings;
  Rgb mean_tint;  ///< Of the lens.
  int max_bounces;
  bool has_media;
  Emitters emitters;
  SkySampler sky;
  const PhotonMaps* photons = nullptr;
};

/// A plan, with the means to stop it and to note the limits that it meets.
struct World : Plan {
  SDL_KERNEL World(const Plan& plan, const std::atomic<bool>& stop, LimitLog& limits)
      : Plan(plan),
        scene(*view),
        // Shadows are asked for one point of a light at a time, and leave media to the path tracer.
        setup{scene,
              {.area_lights = false, .media = false, .radiosity = false, .subsurface = false},
              false,
              stop,
              limits} {}

  const SceneView& scene;
  RenderSetup setup;
};

/// One thread's state. Only `sampler` affects a picture, and each sample makes it anew.
struct PathContext {
  SDL_KERNEL explicit PathContext(const World& all) : world(all), scene(all.scene), shading(all.setup) {}

  SDL_KERNEL Hit intersect(HitSink sink, RayKinds kinds) {
    ++rays;
    scene.solids.intersect(sink, kinds);
    return sink.hit();
  }

  const World& world;
  const SceneView& scene;
  ShadingContext shading;
  Sampler sampler{0, 0};
  std::uint64_t rays = 0;
};

}  // namespace sdl::path
