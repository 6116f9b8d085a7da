#pragma once

#include <vector>

#include "render/shading/context.h"

namespace sdl {

/// The photons that one light sends at the sphere around one target.
struct PhotonBeam {
  const Light* light;
  const LightGroup* group;  ///< The one that the light belongs to, if any.
  const PhotonTarget* target;
  Vec3 centre;
  Frame frame;
  double radius;
  double distance;
  double lowest_cosine;  ///< Of the cone, unless the light is parallel.
  std::int64_t count = 0;

  PhotonBeam(const SceneView& scene, const Light& source, const LightGroup* owner, const PhotonTarget& aim);

  bool lights(const Appearance& look) const {
    const LightGroup* around = look.light_group;
    while (around != nullptr && around != group) around = around->outer;
    return around == group;
  }

  /// A solid angle, or for a parallel light an area.
  double spread() const { return light->parallel ? pi * square(radius) : 2 * pi * (1 - lowest_cosine); }
  /// How many photons a scene spacing of 1 asks for.
  double demand() const {
    return spread() * (light->parallel ? 1 : square(distance)) / square(target->flags.spacing);
  }

  /// A sunflower spiral, shaken.
  Ray ray(std::int64_t index, double jitter, Random& random) const;
  /// How far round the spiral a photon lies, from 0 to 1.
  static double turn_of(std::int64_t index);
};

/// For each light and target, with the scene's photons shared out.
std::vector<PhotonBeam> plan_beams(const RenderSetup& setup);

}  // namespace sdl
