// Dispatches on a shape's type.
#include "geometry/solids/solid.h"

#include "core/memory/arena.h"
#include "geometry/all_shapes.h"
#include "geometry/solids/motion.h"

namespace sdl {
namespace {

template <class Use>
SDL_KERNEL [[gnu::noinline]] auto with_moving_transform(const Solid& solid, double time, Use use) {
  const Transform moving = object_from_world_at(solid, time);
  return use(&moving);
}

/// Calls `use` with the transform into the shape's space, or with null if there is none.
template <class Use>
SDL_KERNEL auto with_transform(const Solid& solid, double time, Use use) {
  return solid.motion == nullptr ? use(solid.object_from_world) : with_moving_transform(solid, time, use);
}

// Each shape gets functions of its own, so that a sphere does not pay for the stack frame of a torus.

template <ShapeType S>
SDL_KERNEL [[gnu::noinline, gnu::flatten]] void cross(const S& shape, const Transform* object_from_world,
                                                      HitSink& sink) {
  const Ray& ray = sink.world_ray();
  if (object_from_world == nullptr) return shape.for_each_hit(ray, sink);
  shape.for_each_hit(object_from_world->ray(ray), sink);
}

template <ShapeType S>
SDL_KERNEL [[gnu::noinline]] bool holds(const S& shape, const Transform* object_from_world,
                                        const Vec3& point) {
  return shape.contains(object_from_world != nullptr ? object_from_world->point(point) : point);
}

template <ShapeType S>
SDL_KERNEL [[gnu::noinline, gnu::flatten]] void find_surface(const S& shape,
                                                             const Transform* object_from_world,
                                                             const Hit& hit, const Vec3& point,
                                                             Surface& result) {
  const Surface local =
      shape.surface_at(object_from_world != nullptr ? object_from_world->point(point) : point, hit);
  const auto outward = [&](const Vec3& own) {
    const Vec3 turned = object_from_world != nullptr ? object_from_world->normal_back(own) : own;
    return hit.solid->inverted ? -turned : turned;
  };
  const Vec3 face = outward(local.normal);
  const Vec3 normal = length_squared(face) == 1 ? face : unit_or(face, {0, 1, 0});
  result = local.smooth_normal == Vec3(0) ? Surface{normal, normal}
                                          : smoothed(normal, outward(local.smooth_normal));
}

}  // namespace

SDL_KERNEL Transform object_from_world_at(const Solid& solid, double time) {
  if (solid.motion == nullptr)
    return solid.object_from_world != nullptr ? *solid.object_from_world : Transform{};
  const Transform rest_from_world = solid.motion->at(time).inverse();
  return solid.object_from_world != nullptr ? *solid.object_from_world * rest_from_world : rest_from_world;
}

SDL_KERNEL [[gnu::flatten]] void intersect(const Solid& solid, HitSink& sink) {
  const Doing<Activity::Crossing> doing(solid.site);
  sink.begin(&solid, solid.parent != nullptr, solid.opaque);
  if (sink.hit()) sink.settle_ties(wins_tie(solid, *sink.hit().solid));
  with_transform(solid, sink.world_ray().time, [&solid, &sink](const Transform* object_from_world) {
    solid.shape.visit([&](const auto& shape) { cross(shape, object_from_world, sink); });
  });
}

SDL_KERNEL [[gnu::flatten]] bool shape_contains(const Solid& solid, const Vec3& point, double time) {
  return solid.inverted != with_transform(solid, time, [&solid, &point](const Transform* object_from_world) {
           bool inside = false;
           solid.shape.visit([&](const auto& shape) { inside = holds(shape, object_from_world, point); });
           return inside;
         });
}

SDL_KERNEL Vec2 ShapePoint::uv(const Vec2& fallback) const {
  Vec2 result = fallback;
  hit->solid->shape.visit([&](const auto& shape) {
    if constexpr (requires { shape.uv_at(point, *hit); }) result = shape.uv_at(point, *hit);
  });
  return result;
}

SDL_KERNEL void ShapePoint::add_textures(TextureMix& mix) const {
  hit->solid->shape.visit([&](const auto& shape) {
    if constexpr (requires { shape.textures_at(point, *hit, mix); }) shape.textures_at(point, *hit, mix);
  });
}

SDL_KERNEL [[gnu::flatten]] Surface world_surface(const Hit& hit, const Vec3& world_point, double time) {
  Surface surface{Vec3(0), Vec3(0)};  // nvcc 13.0 cannot compile its default constructor.
  with_transform(*hit.solid, time, [&](const Transform* object_from_world) {
    hit.solid->shape.visit(
        [&](const auto& shape) { find_surface(shape, object_from_world, hit, world_point, surface); });
  });
  return surface;
}

SDL_KERNEL double farthest_along(const Shape& shape, const Vec3& direction) {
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

Box3 part_inside(const Solid& solid, const Box3& box) {
  const auto* const plane = solid.shape.as<Plane>();
  const auto* const quadric = solid.shape.as<Quadric>();
  if (solid.motion != nullptr || (plane == nullptr && quadric == nullptr)) return box;
  const Quadric form =
      plane != nullptr ? Quadric{Vec3(0), Vec3(0), plane->normal, -plane->distance} : *quadric;
  const Transform object_from_world = object_from_world_at(solid, 0);
  const Box3 own = form.solid_bounds(solid.inverted, object_from_world.box(box));
  return own.empty() ? own : overlap(box, object_from_world.inverse().box(own));
}

void crop(Arena& arena, Solid& solid, const Box3& box) {
  if (solid.motion != nullptr || solid.combination != nullptr || !box.finite() || box.empty()) return;
  solid.shape.visit([&](const auto& known) {
    if constexpr (requires { known.cropped(box); }) {
      const Box3 own = object_from_world_at(solid, 0).box(box);
      solid.shape = Shape(arena.make(known.cropped(own.padded(1e-3 * max_component(own.size())))));
    }
  });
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
