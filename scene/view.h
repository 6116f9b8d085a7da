#pragma once

#include "geometry/casting/aggregate.h"
#include "scene/appearance.h"
#include "scene/atmosphere.h"
#include "scene/camera.h"
#include "scene/settings.h"

namespace sdl {

/// A shape or CSG that photons are aimed at.
struct PhotonTarget {
  Box3 box;
  PhotonFlags flags;
};

/// A finished scene, as kernels read it.
struct SceneView {
  GlobalSettings settings;
  Camera camera;
  Atmosphere atmosphere;
  Aggregate solids;
  Aggregate catchers;  ///< Those of them that say `shadow_catcher`.
  std::span<const Light> lights;
  std::span<const LightGroup* const> light_groups;

  /// A whole object that some camera ray may start in.
  struct Enclosure {
    const Solid* solid;
    const Volume* volume;
    Box3 inside;
  };
  std::span<const Enclosure> around_camera;
  /// Camera rays pass over this much, so that they do not meet a surface that they start on.
  double camera_clearance = 0;

  std::span<const BoxedSolid> emitters;  ///< The shapes whose textures have `emission`.
  std::span<const PhotonTarget> photon_targets;
  bool has_motion = false;
  bool has_principled = false;

  SDL_KERNEL bool has_catchers() const { return !catchers.unbounded.empty() || !catchers.trees.empty(); }
  SDL_KERNEL bool is_blurred() const { return camera.lens.blurs() || has_motion; }

  SDL_KERNEL std::span<const Light> lights_on(const Appearance& appearance) const {
    return appearance.light_group != nullptr ? appearance.light_group->lights : lights;
  }
};

}  // namespace sdl
