#include "render/shading/surfaces.h"

namespace sdl {

template <int N>
SDL_KERNEL [[gnu::flatten]] void Surfaces<N>::find_details() {
  is_mixed_ =
      N > 1 && count_lanes(count, [&, first = &solid](int lane) { return hits.solids[lane] != first; }) > 0;
  if (is_mixed_) {
    is_smoothed_ = true;
    for (int lane = 0; lane < count; ++lane) {
      const Hit hit = hits[lane];
      const auto [normal, smooth_normal] = world_surface(hit, points[lane], 0);
      smooth_normals_.set(lane, smooth_normal);
      face_normals.set(lane, normal);
      outward.set(lane, hit.solid->inverted ? -normal : normal);
      clearances.set(lane, clearance(*hit.solid, points[lane], hit.t));
    }
  } else {
    is_smoothed_ = world_surfaces(hits, points, count, times[0], face_normals, smooth_normals_);
    if (solid.convex)
      compute(outward, count,
              [&, sign = solid.inverted ? -1.0 : 1.0](int lane) { return sign * face_normals[lane]; });
    compute(clearances, count, [&, own = Solid{.size = solid.size}](int lane) {
      return clearance(own, points[lane], hits.t[lane]);
    });
  }
  // The face decides the side: near a silhouette an interpolated normal can point away from the viewer.
  for_each_lane(count, [&](int lane) {
    const double side = dot(face_normals[lane], directions[lane]) > 0 ? -1.0 : 1.0;
    sides_.set(lane, side);
    face_normals.set(lane, side * face_normals[lane]);
  });
  if (is_smoothed_)
    compute(smooth_normals_, count, [&](int lane) { return sides_[lane] * smooth_normals_[lane]; });

  for (int lane = 0; look.needs_uv && lane < count; ++lane) {
    const Hit hit = hits[lane];
    const Vec3 point =
        solid.motion != nullptr ? solid.motion->at(times[lane]).inverse().point(points[lane]) : points[lane];
    uv_.set(lane, ShapePoint::of(hit, point).uv(point));
  }
}

template void Surfaces<1>::find_details();
template void Surfaces<packet_size>::find_details();

}  // namespace sdl
