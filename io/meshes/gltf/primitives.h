#pragma once

#include "io/meshes/gltf/materials.h"

namespace sdl::gltf {

/// Where a mesh's vertices go.
struct Pose {
  Transform placement;
  std::vector<Transform> joints;  ///< For a skinned mesh, in place of `placement`.
  std::vector<double> weights;    ///< Of the morph targets.
};

enum class Topology : std::uint8_t { Points, Lines, Triangles };

Topology topology_of(const Value& primitive);

/// Adds a primitive's triangles or points to a body. `material` is a number in `materials`, or none.
void add_primitive(const Value& primitive, const Pose& pose, std::uint32_t material,
                   std::span<const ModelMaterial> materials, Buffers& buffers, MeshFile::Body& body);

}  // namespace sdl::gltf
