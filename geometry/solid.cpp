// The one place that dispatches on a shape's type.
#include "geometry/solid.h"

#include "core/arena.h"
#include "geometry/motion.h"
#include "geometry/shapes/all.h"

namespace sdl {
namespace {

/// Calls `use` with the transform into the shape's space, or with null if there is none.
template <class Use>
auto with_transform(const Solid& solid, double time, Use&& use) {
  if (solid.motion == nullptr) [[likely]] {
    return use(solid.object_from_world);
  }
  const Transform moving = object_from_world_at(solid, time);
  return use(&moving);
}

void for_each_hit(const Shape& any, const Ray& ray, HitSink& sink) {
  any.visit([&](const ShapeType auto& shape) { shape.for_each_hit(ray, sink); });
}

/// An opaque surface wins, so that glass may stand on a floor; then the smaller, so that an inlay shows.
bool wins_tie(const Solid& solid, const Solid& rival) {
  if (solid.opaque != rival.opaque) return solid.opaque;
  return solid.endless != rival.endless ? rival.endless : solid.size < rival.size;
}

}  // namespace

Transform object_from_world_at(const Solid& solid, double time) {
  if (solid.motion == nullptr)
    return solid.object_from_world != nullptr ? *solid.object_from_world : Transform{};
  const Transform rest_from_world = solid.motion->at(time).inverse();
  return solid.object_from_world != nullptr ? *solid.object_from_world * rest_from_world : rest_from_world;
}

void intersect(const Solid& solid, HitSink& sink) {
  sink.begin(&solid, solid.parent != nullptr, solid.opaque);
  if (sink.hit()) sink.settle_ties(wins_tie(solid, *sink.hit().solid));
  const Ray& ray = sink.world_ray();
  with_transform(solid, ray.time, [&](const Transform* object_from_world) {
    if (object_from_world == nullptr) return for_each_hit(solid.shape, ray, sink);
    for_each_hit(solid.shape, object_from_world->ray(ray), sink);
  });
}

bool shape_contains(const Solid& solid, const Vec3& point, double time) {
  const Vec3 local = with_transform(solid, time, [&](const Transform* object_from_world) {
    return object_from_world != nullptr ? object_from_world->point(point) : point;
  });
  bool inside = false;
  solid.shape.visit([&](const auto& shape) { inside = shape.contains(local); });
  return inside != solid.inverted;
}

Surface ShapePoint::surface() const {
  Surface result{};
  solid->shape.visit([&](const auto& shape) { result = shape.surface_at(point, *hit); });
  return result;
}

Vec2 ShapePoint::uv(const Vec2& fallback) const {
  Vec2 result = fallback;
  solid->shape.visit([&](const auto& shape) {
    if constexpr (requires { shape.uv_at(point, *hit); }) result = shape.uv_at(point, *hit);
  });
  return result;
}

void ShapePoint::add_textures(TextureMix& mix) const {
  solid->shape.visit([&](const auto& shape) {
    if constexpr (requires { shape.textures(); }) shape.textures_at(point, *hit, mix);
  });
}

Surface world_surface(const Hit& hit, const Vec3& world_point, double time) {
  const Solid& solid = *hit.solid;
  Surface surface = with_transform(solid, time, [&](const Transform* object_from_world) {
    if (object_from_world == nullptr) return ShapePoint{world_point, &solid, &hit}.surface();
    const Surface local = ShapePoint{object_from_world->point(world_point), &solid, &hit}.surface();
    return Surface{object_from_world->normal_back(local.normal),
                   object_from_world->normal_back(local.smooth_normal)};
  });
  if (solid.inverted) surface = {-surface.normal, -surface.smooth_normal};
  const Vec3 normal = unit_or(surface.normal, {0, 1, 0});
  if (surface.smooth_normal == Vec3(0)) return {normal, normal};
  const Vec3 smooth = unit_or(surface.smooth_normal, normal);
  // Files often wind their faces at random, so the written normals say which side is outside.
  return {dot(normal, smooth) < 0 ? -normal : normal, smooth};
}

double farthest_along(const Shape& shape, const Vec3& direction) {
  double farthest = infinity;
  shape.visit([&](const auto& known) {
    if constexpr (requires { known.farthest_along(direction); }) {
      farthest = known.farthest_along(direction);
    } else if (const Box3 box = known.bounds(); box.finite()) {
      farthest = dot(box.centre(), direction) + 0.5 * dot(box.size(), abs(direction));
    }
  });
  return farthest;
}

bool is_convex(const Shape& shape) {
  bool convex = false;
  shape.visit([&](const auto& known) {
    if constexpr (requires { known.convex(); }) convex = known.convex();
  });
  return convex;
}

Box3 bounds(const Shape& shape) {
  Box3 box;
  shape.visit([&](const auto& known) { box = known.bounds(); });
  return box;
}

Box3 solid_bounds(const Shape& shape, bool inverted) {
  Box3 box;
  shape.visit([&](const auto& known) {
    if constexpr (requires { known.solid_bounds(inverted); }) {
      box = known.solid_bounds(inverted);
    } else {
      box = inverted ? Box3::everything() : known.bounds();
    }
  });
  return box;
}

std::span<const Texture* const> own_textures(const Shape& shape) {
  std::span<const Texture* const> textures;
  shape.visit([&](const auto& known) {
    if constexpr (requires { known.textures(); }) textures = known.textures();
  });
  return textures;
}

Shape transformed(Arena& arena, const Shape& shape, const Transform& transform) {
  Shape result;
  shape.visit([&]<class S>(const S& known) {
    if constexpr (requires { known.transformed(transform); }) {
      if (const std::optional<S> moved = known.transformed(transform)) result = Shape(arena.make(*moved));
    }
  });
  return result;
}

}  // namespace sdl
