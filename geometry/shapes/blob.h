#pragma once

#include "core/math/transform.h"
#include "geometry/bvh/bvh.h"
#include "geometry/hit.h"
#include "geometry/shapes/ray_spans.h"

namespace sdl {

/// The points where the fields of some components add up to more than a threshold.
struct Blob {
  static constexpr bool resumes_anywhere = true;

  /// In its own space, a component's core runs along z from 0 to `length`, and its field at a distance q < 1
  /// from the core is strength·(1 − q²)².
  struct Component {
    Transform unit_from_blob;
    double length;  ///< Zero for a sphere.
    double strength;
    const Texture* texture = nullptr;

    static Component around(const Vec3& start, const Vec3& end, double radius, double strength);
  };

  std::span<const Component> components;
  std::span<const Texture* const> component_textures;
  Bvh tree;
  Box3 extent;  ///< Around all that raises the field, which is what POV-Ray reports to scenes.
  double threshold;

  /// `threshold` must be positive.
  static Blob of(Arena& arena, const std::vector<Component>& components, double threshold);

  SDL_KERNEL Box3 bounds() const { return extent; }
  SDL_KERNEL double field(const Vec3& point) const;
  SDL_KERNEL bool contains(const Vec3& point) const { return field(point) > threshold; }
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  bool searches_packets() const { return true; }
  void find_first_crossings(const RaySpans<>& rays, FirstCrossings& crossings) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const;
  SDL_KERNEL void textures_at(const Vec3& point, const Hit& hit, TextureMix& mix) const;
  std::span<const Texture* const> textures() const { return component_textures; }
};

}  // namespace sdl
