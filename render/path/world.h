#pragma once

#include "render/path/lights/emitters.h"
#include "render/path/lights/sky.h"
#include "render/path/sampler.h"
#include "render/shading/context.h"

namespace sdl::path {

/// What all the paths of a picture share.
struct World {
  const SceneView& scene;
  RenderSetup setup;
  Emitters emitters;
  SkySampler sky;
  int max_bounces;
  bool alpha;
  bool has_media;
  float clamp;  ///< The most that one find of indirect light adds to a sample.
};

/// One thread's state. Only `sampler` affects a picture, and each sample makes it anew.
struct PathContext {
  explicit PathContext(const World& all) : world(all), scene(all.scene), shading(all.setup) {}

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
