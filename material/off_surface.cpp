// Pigments and patterns as functions evaluate them: at points that lie on no surface.
#include "core/cycles.h"
#include "material/pattern.h"

namespace sdl {
namespace {

/// Calls `use` with the points, where `surfaces` lacks only the directions.
template <class Use>
void with_default_directions(const Packet<Vec3>& points, SurfacePacket<packet_size> surfaces, Use use) {
  Packet<Vec3> normals, directions;
  fill(normals, surfaces.count, SurfaceInfo().normal);
  fill(directions, surfaces.count, SurfaceInfo().ray_direction);
  surfaces.normals = &normals;
  surfaces.ray_directions = &directions;
  use(PointPacket<packet_size>{points, LaneList::first(surfaces.count), surfaces});
}

}  // namespace

void find_colors_at(const Pigment& pigment, const Packet<Vec3>& points, int count, Packet<Color>& colors) {
  Packet<Vec2> uv;
  compute(uv, count, [&](int lane) { return Vec2(points[lane]); });
  with_default_directions(points, {.count = count, .points = &points, .uv = &uv},
                          [&](const PointPacket<packet_size>& at) { find_colors(pigment, at, colors); });
}

void find_values_at(const Pattern& pattern, const Packet<Vec3>& points, int count, Packet<double>& values) {
  Packet<Vec3> nowhere, inner;
  fill(nowhere, count, SurfaceInfo().point);
  with_default_directions(points, {.count = count, .points = &nowhere},
                          [&](const PointPacket<packet_size>& at) {
                            pattern.locate(at, inner);
                            pattern.find_values(at.moved_to(inner), values);
                          });
}

}  // namespace sdl
