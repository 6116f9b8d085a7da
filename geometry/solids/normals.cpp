#include "geometry/all_shapes.h"
#include "geometry/casting/lane_sink.h"
#include "geometry/casting/ray_packet.h"
#include "geometry/shapes/shape_points.h"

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

template <ShapeType S>
[[gnu::noinline]] void find_own_surfaces(const S& shape, const Packet<Hit>& hits, const Packet<Vec3>& points,
                                         int count, Packet<Surface>& surfaces) {
  if constexpr (FindsSurfaces<S>) {
    shape.find_surfaces(ShapePoints<packet_size>{count, points, hits.parts, hits.locals}, surfaces);
  } else {
    if constexpr (std::is_same_v<S, Mesh>) {
      // In a large mesh, these are most of the wait.
      for (int lane = 0; lane < count; ++lane) {
        for (int corner = 0; corner < 3; ++corner)
          __builtin_prefetch(&shape.positions.at(hits.parts[lane], corner));
      }
    }
    for (int lane = 0; lane < count; ++lane) surfaces.set(lane, shape.surface_at(points[lane], hits[lane]));
  }
}

}  // namespace

[[gnu::flatten]] bool world_surfaces(const Packet<Hit>& hits, const Packet<Vec3>& points, int count, double,
                                     Packet<Vec3>& normals, Packet<Vec3>& smooth_normals) {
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
  const Transform* const transform = solid.object_from_world;
  Packet<Vec3> own_points;
  Packet<Surface> own;
  if (transform != nullptr) transform_points(*transform, points, count, own_points);
  solid.shape.visit([&]<class S>(const S& shape) {
    if constexpr (!HasLaneFormulas<S>)
      find_own_surfaces(shape, hits, transform != nullptr ? own_points : points, count, own);
  });
  const auto turn_outward = [&](Packet<Vec3>& vectors) {
    if (transform != nullptr)
      compute(vectors, count, [&, back = *transform](int lane) { return back.normal_back(vectors[lane]); });
    if (solid.inverted) compute(vectors, count, [&](int lane) { return -vectors[lane]; });
  };
  turn_outward(own.normals);
  compute(normals, count, [&](int lane) { return unit_or(own.normals[lane], {0, 1, 0}); });
  if (count_lanes(count, [&](int lane) { return length_squared(own.smooth_normals[lane]) != 0; }) == 0)
    return false;
  turn_outward(own.smooth_normals);
  for_each_lane(count, [&](int lane) {
    const Surface surface = smoothed(normals[lane], own.smooth_normals[lane]);
    normals.set(lane, surface.normal);
    smooth_normals.set(lane, surface.smooth_normal);
  });
  return true;
}

}  // namespace sdl
