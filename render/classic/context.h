#pragma once

#include "render/classic/sky_light.h"
#include "render/settings.h"
#include "render/shading/context.h"

namespace sdl {
struct PhotonMaps;
}

namespace sdl::classic {

struct IrradianceCache;
class SiteLog;
class WorkList;

/// What is worked out before the tiles.
struct Prepass {
  const IrradianceCache* irradiance = nullptr;
  const PhotonMaps* photons = nullptr;
  SkyLight sky;
};

/// All that the rays of a picture read.
struct Plan {
  const SceneView* scene;
  RenderSettings settings;
  Rgb mean_tint;  ///< Of the lens.
  Prepass prepass;

  SDL_KERNEL RenderSetup setup(const std::atomic<bool>& stop, LimitLog& limits) const {
    return {*scene, Features::at_quality(settings.quality), settings.alpha, stop, limits, settings.packets};
  }
};

struct ClassicContext : ShadingContext {
  /// It takes this thread's work list, which is empty between calls of `trace`.
  ClassicContext(const RenderSetup& all, const Prepass& found);
  SDL_KERNEL ClassicContext(const RenderSetup& all, const Prepass& found, WorkList& list)
      : ShadingContext(all), prepass(found), work(list) {}

  const Prepass prepass;
  WorkList& work;
  /// While radiosity surveys the scene, nothing is lit, and the points that will need it are noted here.
  SiteLog* survey = nullptr;
};

}  // namespace sdl::classic
