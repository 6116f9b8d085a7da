#pragma once

#include "render/classic/sky_light.h"
#include "render/shading/context.h"

namespace sdl::classic {

struct IrradianceCache;
struct PhotonMaps;
class SiteLog;
class WorkList;

/// What is worked out before the tiles.
struct Prepass {
  const IrradianceCache* irradiance = nullptr;
  const PhotonMaps* photons = nullptr;
  SkyLight sky;
};

struct ClassicContext : ShadingContext {
  /// It takes this thread's work list, which is empty between calls of `trace`.
  ClassicContext(const RenderSetup& all, const Prepass& found);

  const Prepass prepass;
  WorkList& work;
  /// While radiosity surveys the scene, nothing is lit, and the points that will need it are noted here.
  SiteLog* survey = nullptr;
};

}  // namespace sdl::classic
