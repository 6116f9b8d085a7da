#pragma once

#include "core/math/transform.h"
#include "geometry/hit.h"

namespace sdl {

struct Box {
  Box3 extent;

  SDL_KERNEL Box3 bounds() const { return extent; }
  SDL_KERNEL bool contains(const Vec3& point) const { return extent.contains(point); }

  /// A hit's `part` is the axis of its face, plus 3 for the high side.
  SDL_KERNEL void for_each_hit(const Ray& ray, auto& sink) const {
    const auto between = [](double min, double max, double origin, double direction) {
      const double scale = 1 / direction;
      const double low = (min - origin) * scale;
      const double high = (max - origin) * scale;
      // A ray that lies in a face gives NaN, and counts as inside that pair of faces.
      return Interval{std::max(-infinity, scale < 0 ? high : low),
                      std::min(infinity, scale < 0 ? low : high)};
    };
    const Vec3& d = ray.direction;
    const Interval x = between(extent.min.x, extent.max.x, ray.origin.x, d.x);
    const Interval y = between(extent.min.y, extent.max.y, ray.origin.y, d.y);
    const Interval z = between(extent.min.z, extent.max.z, ray.origin.z, d.z);
    const double entry = std::max(x.from, std::max(y.from, z.from));
    const double exit = std::min(x.to, std::min(y.to, z.to));
    if (entry > exit) return;
    const auto face = [&](bool on_x, bool on_y, bool enters) {
      const double along = on_x ? d.x : on_y ? d.y : d.z;
      const std::uint64_t axis = on_x ? 0UL : on_y ? 1UL : 2UL;
      return (enters ? along < 0 : !(along < 0)) ? axis + 3 : axis;
    };
    if (!sink.offer(entry, face(x.from == entry, y.from == entry, true)))
      sink.offer(exit, face(x.to == exit, y.to == exit, false));
  }

  SDL_KERNEL bool convex() const { return true; }

  SDL_KERNEL Surface surface_at(const Vec3&, const Hit& hit) const {
    const auto along = [&](std::uint32_t axis) {
      return (hit.part == axis || hit.part == axis + 3 ? 1.0 : 0.0) * (hit.part < 3 ? -1.0 : 1.0);
    };
    return {{along(0), along(1), along(2)}};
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
