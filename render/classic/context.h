#pragma once

#include <atomic>

#include "core/random.h"
#include "render/limit_log.h"

namespace sdl::classic {

struct IrradianceCache;
struct PhotonMaps;
class PatchShadows;
class SiteLog;

/// What the quality option leaves on.
struct Features {
  bool lights = true;
  bool shadows = true;
  bool area_lights = true;
  bool secondary_rays = true;
  bool media = true;
  bool radiosity = true;
  bool subsurface = true;

  static Features at_quality(int quality) {
    return {quality >= 2, quality >= 4, quality >= 5, quality >= 8, quality >= 9, quality >= 9};
  }
};

/// What all the rays of a picture share.
struct Shared {
  const SceneView& scene;
  Features features;
  bool alpha;
  const std::atomic<bool>& stop;
  LimitLog& limits;
  bool packets = false;  ///< Whether they may be used.
  const IrradianceCache* irradiance = nullptr;
  const PhotonMaps* photons = nullptr;
};

/// One thread's scratch state. Only `random` affects a picture, and each sample seeds it anew.
struct Context {
  explicit Context(const Shared& all) : shared(all), scene(all.scene) {}

  /// Long sampling loops ask this, since a scene can make one pixel take days. The pixel is then dropped.
  SDL_KERNEL bool stopped() const { return shared.stop.load(std::memory_order_relaxed); }

  /// The solid that last blocked a light is tried first.
  SDL_KERNEL const Solid*& last_blocker(const Light& light) {
    return blockers_[reinterpret_cast<std::uintptr_t>(&light) / sizeof(Light) % std::size(blockers_)];
  }

  const Shared& shared;
  const SceneView& scene;
  Random random;
  /// While radiosity surveys the scene, nothing is lit, and the points that will need it are noted here.
  SiteLog* survey = nullptr;
  /// Set while the first hits of a packet of camera rays are shaded singly.
  PatchShadows* patch = nullptr;

 private:
  const Solid* blockers_[32] = {};
};

/// Where a ray starts.
struct Departure {
  const Volumes* volumes;
  const Solid* solid = nullptr;  ///< The one whose surface it leaves.
  double clearance = 0;
  double reach = infinity;
  Vec3 outward{0};  ///< Of the solid's shape, if that is convex.

  /// The solid, if a ray in this direction cannot meet it again.
  SDL_KERNEL const Solid* left_behind(const Vec3& direction) const {
    return dot(outward, direction) > 0 ? solid : nullptr;
  }
};

/// What a ray inherits from those that led to it.
struct Lineage {
  Departure from;
  float weight = 1;
  RayKinds kinds = ray_kind::image;
  std::int16_t level = 1;       ///< Counts reflections and real refractions.
  std::int16_t crossings = 0;   ///< Counts the surfaces whose shading waits on the stack.
  std::int16_t bounces = 0;     ///< Counts diffuse bounces.
  float spectral_position = 0;  ///< From ½ at violet to -½ at red, once `dispersed`.
  bool dispersed = false;

  SDL_KERNEL void reflect() {
    ++level;
    kinds = (kinds & ~ray_kind::image) | ray_kind::reflection;
  }
};

}  // namespace sdl::classic
