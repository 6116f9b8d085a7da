#pragma once

#include "geometry/bvh/triangle_tree.h"

namespace sdl {

struct Painting;

/// Values at the corners of faces. Faces past the end of `indices` have none.
template <class Value>
struct CornerValues {
  std::span<const Value> values;
  std::span<const IndexTriple> indices;

  SDL_KERNEL bool covers(std::uint32_t face) const {
    return face < indices.size() && indices[face][0] != no_indices[0];
  }
  SDL_KERNEL const Value& at(std::uint32_t face, int corner) const { return values[indices[face][corner]]; }
};

/// A list whose indices are those of `faces` shares them.
template <class Value>
CornerValues<Value> store_corners(Arena& arena, CornerList<Value> list, std::span<const IndexTriple> faces);

/// A mesh as it is read. Every index must be in range.
struct MeshSource {
  CornerList<Vec3> positions;
  CornerList<Vec3f> normals;  ///< Unit, or zero where unknown.
  CornerList<Vec2f> uvs;
  CornerList<const Texture*> textures;
};

/// Triangles that share one tree. Faces keep the order in which they were written.
struct Mesh {
  static constexpr bool finds_locals = true;
  static constexpr bool resumes_anywhere = true;

  Vec3 origin{0};  ///< Positions are relative to this, so that floats serve however far away the mesh is.
  TriangleTree triangles;
  CornerValues<Vec3f> positions;
  CornerValues<Vec3f> normals;
  CornerValues<Vec2f> uvs;
  CornerValues<const Texture*> face_textures;
  Vec3 inside_direction{0};  ///< Zero for a mesh without an inside.
  /// POV-Ray's rule for `mesh` and `mesh2`: a face whose three normals are equal is shaded by its own.
  bool equal_normals_mean_flat = false;
  const Painting* painting = nullptr;  ///< From a model file, in place of `face_textures`.

  static Mesh from(Arena& arena, MeshSource source);

  /// Whether no face has any area.
  bool empty() const { return triangles.tree.item_count == 0; }

  SDL_KERNEL Box3 bounds() const {
    return {origin + triangles.tree.bounds.min, origin + triangles.tree.bounds.max};
  }
  SDL_KERNEL bool contains(const Vec3& point) const;
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const {
    triangles.for_each_hit({ray.origin - origin, ray.direction}, sink);
  }
  bool searches_packets() const { return !empty(); }
  void find_first_crossings(const RaySpans<>& rays, FirstCrossings& found) const {
    triangles.find_first_crossings(rays, origin, found);
  }
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const;
  SDL_KERNEL Vec2 uv_at(const Vec3& point, const Hit& hit) const;
  SDL_KERNEL void textures_at(const Vec3& point, const Hit& hit, TextureMix& mix) const;
  std::span<const Texture* const> textures() const;
};

}  // namespace sdl
