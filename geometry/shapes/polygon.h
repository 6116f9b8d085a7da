#pragma once

#include <optional>
#include <span>

#include "core/math/box.h"
#include "geometry/hit.h"
#include "geometry/shapes/ray_spans.h"

namespace sdl {

class Arena;

/// Closed outlines in one plane. The surface is where an odd number of them overlap.
struct Polygon {
  static constexpr bool resumes_anywhere = true;

  struct Edge {
    Vec2 from;
    Vec2 to;
  };

  Vec3 origin;
  Vec3 normal;
  int axes[2];                  ///< The two coordinates that the edges keep.
  std::span<const Edge> edges;  ///< Relative to the origin.
  Box3 box;

  /// An outline ends where its first point comes again, and the last one is closed in any case. Nothing if
  /// the points lie on a line.
  static std::optional<Polygon> through(Arena& arena, std::span<const Vec3> points);
  /// Whether the points are in one plane, but for the rounding of their coordinates.
  static bool are_coplanar(std::span<const Vec3> points);
  static bool ends_closed(std::span<const Vec3> points);

  SDL_KERNEL Box3 bounds() const { return box; }
  SDL_KERNEL bool contains(const Vec3&) const { return false; }
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  bool searches_packets() const { return true; }
  void find_first_crossings(const RaySpans<>& rays, FirstCrossings& crossings) const;
  SDL_KERNEL Surface surface_at(const Vec3&, const Hit&) const { return {normal}; }

 private:
  SDL_KERNEL Vec2 flatten(const Vec3& offset) const {
    return {component(offset, axes[0]), component(offset, axes[1])};
  }
};

}  // namespace sdl
