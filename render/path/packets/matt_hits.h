#pragma once

#include "render/path/path_state.h"
#include "render/path/scattering/bsdf.h"
#include "render/shading/layers.h"

namespace sdl::path {

/// Paths that have come to one solid that `is_matt`, while they are shaded in lanes. Either all of them have
/// met a matt surface before, or none.
struct MattHits {
  PathContext& context;
  std::span<ArrivedPath* const> paths;
  const int count;
  const Surfaces<packet_size>& surfaces;
  const LitLayer<packet_size>& layer;
  const Volumes& volumes;  ///< None.
  const Packet<Sampler>& samplers;
  const Packet<Rgb>& albedos;

  bool light_matt_surface() const { return paths.front()->state.met_matt_surface; }
  ReferencePoint receiver(int lane) const { return {surfaces.points[lane], surfaces.face_normals[lane]}; }

  /// With which a bounce takes a direction on the side that is seen.
  double density(int lane, const Vec3& direction) const {
    return diffuse_density((*layer.normals)[lane], surfaces.face_normals[lane], direction);
  }
};

/// Adds the light that the hits get straight from emitters, the sky and each `light_source`.
void add_direct_light(const MattHits& hits);

/// Bounces the paths, and sets the `hit` of those that go on. Returns their places in the list.
LaneList take_to_next_hits(PathContext& context, std::span<ArrivedPath* const> paths);

}  // namespace sdl::path
