#pragma once

#include "render/classic/context.h"
#include "render/path/emitters.h"
#include "render/path/sampler.h"
#include "render/path/sky.h"

namespace sdl::path {

/// What all the paths of a picture share.
struct World {
  const SceneView& scene;
  /// A `light_source` shines as under the classic integrator, which therefore works out its light.
  classic::Shared classic;
  Emitters emitters;
  SkySampler sky;
  int max_bounces;
  bool alpha;
  bool has_media;
};

/// One thread's state. Only `sampler` affects a picture, and each sample makes it anew.
struct Context {
  explicit Context(const World& all) : world(all), scene(all.scene), classic(all.classic) {}

  SDL_KERNEL Hit intersect(HitSink sink, RayKinds kinds) {
    ++rays;
    scene.solids.intersect(sink, kinds);
    return sink.hit();
  }

  const World& world;
  const SceneView& scene;
  classic::Context classic;
  Sampler sampler{0, 0};
  std::uint64_t rays = 0;
};

using classic::Departure;

}  // namespace sdl::path
