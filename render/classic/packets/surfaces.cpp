#include "render/classic/packets/surfaces.h"

namespace sdl::classic {

[[gnu::flatten]] Surfaces::Surfaces(const Rays& rays, const Packet<Hit>& all_hits,
                                    const Packet<Vec3>& all_points, const LaneList& lanes)
    : count(lanes.size()), solid(*all_hits.solids[lanes[0]]), look(*solid.appearance), lineage(rays.lineage) {
  lanes.gather(all_hits, hits);
  lanes.gather(all_points, points);
  lanes.gather(rays.directions, directions);
  lanes.gather(rays.weights, weights);
  lanes.gather(rays.randoms, randoms);
  is_smoothed_ = world_surfaces(hits, points, count, face_normals, smooth_normals_);

  if (solid.convex)
    compute(outward, count,
            [&, sign = solid.inverted ? -1.0 : 1.0](int lane) { return sign * face_normals[lane]; });
  const auto face_the_rays = [&](Packet<Vec3>& turned) {
    compute(turned, count, [&](int lane) {
      return (dot(face_normals[lane], directions[lane]) > 0 ? -1.0 : 1.0) * turned[lane];
    });
  };
  if (is_smoothed_) face_the_rays(smooth_normals_);
  face_the_rays(face_normals);
  compute(clearances, count,
          [&, own = solid](int lane) { return clearance(own, points[lane], hits.t[lane]); });

  for (int lane = 0; look.needs_uv && lane < count; ++lane) {
    const Hit hit = hits[lane];
    const Vec3 point = points[lane];
    uv.set(lane, ShapePoint::of(hit, point).uv(point));
  }
}

}  // namespace sdl::classic
