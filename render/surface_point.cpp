#include "render/surface_point.h"

#include "geometry/shapes/mesh.h"

namespace sdl {

SurfacePoint::SurfacePoint(const Ray& ray, const Hit& found)
    : hit(found), look(*found.solid->appearance), time(ray.time), rest_point_(ray.at(found.t)) {
  const Surface surface = world_surface(hit, rest_point_, time);
  // The face decides the side: near a silhouette an interpolated normal can point away from the viewer.
  from_behind = dot(surface.normal, ray.direction) > 0;
  face_normal = from_behind ? -surface.normal : surface.normal;
  info = {rest_point_, from_behind ? -surface.smooth_normal : surface.smooth_normal, ray.direction};
  if (const Motion* motion = hit.solid->motion) {
    moving_ = Moving{motion->at(time).inverse(), {}};
    moving_->space = {&moving_->rest_from_world, nullptr};
    rest_point_ = moving_->rest_from_world.point(rest_point_);
  }
  if (look.needs_uv) info.uv = ShapePoint::of(hit, rest_point_).uv(rest_point_);
}

bool SurfacePoint::has_only_pigments(const Solid& solid) {
  const Mesh* const mesh = solid.shape.as<Mesh>();
  return mesh != nullptr && mesh->has_only_pigments;
}

}  // namespace sdl
