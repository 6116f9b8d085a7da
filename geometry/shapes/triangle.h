#pragma once

#include "core/math/transform.h"
#include "geometry/hit.h"

namespace sdl {

/// A triangle that stands alone, outside any mesh.
struct Triangle {
  std::array<Vec3, 3> corners;
  std::array<Vec3f, 3> normals{};  ///< Zero for a flat one.

  SDL_KERNEL Box3 bounds() const {
    Box3 box;
    for (const Vec3& corner : corners) box.add(corner);
    return box;
  }

  SDL_KERNEL bool contains(const Vec3&) const { return false; }

  /// Each edge's test uses only that edge's corners, and changes sign exactly when they are swapped, so no
  /// ray slips between triangles that share it.
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const {
    const Vec3 a = corners[0] - ray.origin;
    const auto side_of = [&](const Vec3& from, const Vec3& to) {
      return dot(ray.direction, cross((from + to) * 0.5 - ray.origin, to - from));
    };
    const Vec3 weights{side_of(corners[1], corners[2]), side_of(corners[2], corners[0]),
                       side_of(corners[0], corners[1])};
    if (min_component(weights) < 0 && max_component(weights) > 0) return;
    const Vec3 normal = face_normal();
    sink.offer(dot(a, normal) / dot(ray.direction, normal), 0,
               Vec2(weights.y, weights.z) / (weights.x + weights.y + weights.z));
  }

  SDL_KERNEL bool convex() const { return true; }
  SDL_KERNEL double farthest_along(const Vec3& direction) const {
    return std::max({dot(corners[0], direction), dot(corners[1], direction), dot(corners[2], direction)});
  }

  SDL_KERNEL Surface surface_at(const Vec3&, const Hit& hit) const {
    const Vec2f w(hit.local);
    return {face_normal(), Vec3((1 - w.x - w.y) * normals[0] + w.x * normals[1] + w.y * normals[2])};
  }

  SDL_KERNEL Vec3 face_normal() const { return cross(corners[0] - corners[1], corners[2] - corners[1]); }

  std::optional<Triangle> transformed(const Transform& transform) const {
    // A mirror image would turn the face over.
    if (transform.determinant() < 0) return std::nullopt;
    const Transform inverse = transform.inverse();
    Triangle moved;
    for (int i = 0; i < 3; ++i) {
      moved.corners[i] = transform.point(corners[i]);
      moved.normals[i] = unit_or(inverse.normal_back(normals[i]), Vec3(0));
    }
    return moved;
  }
};

}  // namespace sdl
