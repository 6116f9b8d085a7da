#include "geometry/all_shapes.h"
#include "geometry/casting/lane_sink.h"
#include "geometry/casting/ray_packet.h"

namespace sdl {
namespace {

template <ShapeType S>
[[gnu::noinline, gnu::flatten]] void find_plain_normals(const S shape, const Packet<Hit>& hits,
                                                        const Packet<Vec3>& points, int count,
                                                        Packet<Vec3>& normals) {
  const Solid& solid = *hits.solids[0];
  const auto normal_at = [&](const Vec3& point, int lane) {
    return shape.surface_at(point, {.part = hits.parts[lane]}).normal;
  };
  if (solid.object_from_world == nullptr) {
    compute(normals, count, [&](int lane) { return normal_at(points[lane], lane); });
  } else {
    compute(normals, count, [&, transform = *solid.object_from_world](int lane) {
      return transform.normal_back(normal_at(transform.point(points[lane]), lane));
    });
  }
}

}  // namespace

[[gnu::flatten]] bool world_surfaces(const Packet<Hit>& hits, const Packet<Vec3>& points, int count,
                                     double time, Packet<Vec3>& normals, Packet<Vec3>& smooth_normals) {
  const Solid& solid = *hits.solids[0];
  bool is_plain = false;
  solid.shape.visit([&]<class S>(const S& shape) {
    is_plain = HasLaneFormulas<S>;
    if constexpr (HasLaneFormulas<S>) find_plain_normals(shape, hits, points, count, normals);
  });
  if (is_plain) {
    compute(normals, count, [&, sign = solid.inverted ? -1.0 : 1.0](int lane) {
      return unit_or(sign * normals[lane], {0, 1, 0});
    });
    return false;
  }
  if (const auto* const mesh = solid.shape.as<Mesh>()) {
    // In a large mesh, these are most of the wait.
    for (int lane = 0; lane < count; ++lane) {
      for (int corner = 0; corner < 3; ++corner)
        __builtin_prefetch(&mesh->positions.at(hits.parts[lane], corner));
    }
  }
  for (int lane = 0; lane < count; ++lane) {
    const Surface surface = world_surface(hits[lane], points[lane], time);
    normals.set(lane, surface.normal);
    smooth_normals.set(lane, surface.smooth_normal);
  }
  return true;
}

}  // namespace sdl
