#include "preview/editor/selection.h"

#include "preview/editor/origins.h"

namespace sdl::preview {
namespace {

/// All but the cage.
Selection selection_at(const Stage& stage, std::size_t index, const Vec3& point, const Vec3& normal) {
  const Stage::Placement& placement = stage.placements()[index];
  return {index, stage.reading().number_of(placement.shape), describe_placement(stage, placement),
          stage.world_from_written(index).inverse().point(point), normal};
}

/// Keeps a point's place in a shape's box, which follows the numbers of any shape.
Vec3 same_place_in(const Box3& before, const Box3& now, Vec3 point) {
  for (int axis = 0; axis < 3; ++axis) {
    const double share =
        before.size()[axis] > 0 ? (point[axis] - before.min[axis]) / before.size()[axis] : 0.5;
    const double moved = now.min[axis] + share * now.size()[axis];
    if (std::isfinite(moved)) point[axis] = moved;
  }
  return point;
}

/// Goes along the normal, either way, to the nearest of the solid's surface.
void settle_on(const Solid& solid, Vec3& point, Vec3& normal) {
  const double run_up = 1e-4 * solid.size;
  const Ray line{point, normal};
  double nearest = infinity;
  for (const double way : {1, -1}) {
    const Ray ray{line.at(-way * run_up), way * line.direction};
    HitSink sink(ray, {0, nearest});
    intersect(solid, sink);
    if (!sink.hit()) continue;
    nearest = sink.hit().t;
    point = ray.at(nearest);
    normal = world_surface(sink.hit(), point, ray.time).smooth_normal;
  }
}

}  // namespace

std::optional<Selection> Selection::along(const Stage& stage, const Ray& ray) {
  const Hit hit = stage.trace(ray);
  for (std::size_t i = 0; hit && i < stage.placements().size(); ++i) {
    if (stage.placements()[i].solid != hit.solid) continue;
    const Vec3 point = ray.at(hit.t);
    Selection found = selection_at(stage, i, point, world_surface(hit, point, ray.time).smooth_normal);
    if (found.shape) found.cage = Cage::around(stage.reading(), *found.shape, found.written_point, {});
    return found;
  }
  return std::nullopt;
}

std::optional<Selection> Selection::follow(const Stage& earlier, const Stage& now) const {
  const std::optional<std::size_t> index = follow_placement(earlier, placement, now);
  if (!index) return std::nullopt;
  const Transform& old_transform = earlier.placements()[placement].world_from_object;
  const Stage::Placement& placed = now.placements()[*index];
  const Vec3 own_point =
      old_transform.inverse().point(earlier.world_from_written(placement).point(written_point));
  Vec3 point = placed.world_from_object.point(
      same_place_in(bounds(earlier.placements()[placement].shape), bounds(placed.shape), own_point));
  Vec3 new_normal =
      unit_or(placed.world_from_object.inverse().normal_back(old_transform.normal_back(normal)), normal);
  settle_on(*placed.solid, point, new_normal);

  Selection found = selection_at(now, *index, point, new_normal);
  if (!shape || !found.shape) return found;
  const Matching matching(earlier.reading().positions(*shape), now.reading().positions(*found.shape));
  Cage::Names names;
  for (const Cage::Corner& corner : cage.corners) names[corner.name] = matching.follow(corner.vertex);
  found.cage = Cage::around(now.reading(), *found.shape, found.written_point, names);
  return found;
}

}  // namespace sdl::preview
