#pragma once

#include "core/transform.h"
#include "geometry/hit.h"

namespace sdl {

struct Box {
  Box3 extent;

  SDL_KERNEL Box3 bounds() const { return extent; }
  SDL_KERNEL bool contains(const Vec3& point) const { return extent.contains(point); }

  /// A hit's `part` is the axis of its face, plus 3 for the high side.
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const {
    Vec3 entries;
    Vec3 exits;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      const double scale = 1 / ray.direction[axis];
      const double low = (extent.min[axis] - ray.origin[axis]) * scale;
      const double high = (extent.max[axis] - ray.origin[axis]) * scale;
      // A ray that lies in a face gives NaN, and counts as inside that pair of faces.
      entries[axis] = std::max(-infinity, scale < 0 ? high : low);
      exits[axis] = std::min(infinity, scale < 0 ? low : high);
    }
    const double entry = max_component(entries);
    const double exit = min_component(exits);
    if (entry > exit) return;
    const int in = largest_axis(entries);
    if (sink.offer(entry, component(ray.direction, in) < 0 ? in + 3 : in)) return;
    const int out = largest_axis(-exits);
    sink.offer(exit, component(ray.direction, out) < 0 ? out : out + 3);
  }

  SDL_KERNEL bool convex() const { return true; }

  SDL_KERNEL Surface surface_at(const Vec3&, const Hit& hit) const {
    const std::uint32_t axis = hit.part % 3;
    return {Vec3(axis == 0, axis == 1, axis == 2) * (hit.part < 3 ? -1.0 : 1.0)};
  }

  /// The faces unfold into a cross, four cells wide and three high.
  SDL_KERNEL Vec2 uv_at(const Vec3& point, const Hit& hit) const {
    const Vec3 p = (point - extent.min) / glm::max(extent.size(), 1e-300);
    const Vec2 cells[] = {{p.z, 1 + p.y},     {1 + p.x, p.z},     {4 - p.x, 1 + p.y},
                          {3 - p.z, 1 + p.y}, {1 + p.x, 3 - p.z}, {1 + p.x, 1 + p.y}};
    return cells[hit.part] / Vec2(4, 3);
  }

  std::optional<Box> transformed(const Transform& transform) const {
    if (!transform.keeps_axes()) return std::nullopt;
    return Box{transform.box(extent)};
  }
};

}  // namespace sdl
