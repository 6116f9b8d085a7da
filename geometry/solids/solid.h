#pragma once

#include <span>

#include "core/activity.h"
#include "core/cycles.h"
#include "core/math/transform.h"
#include "geometry/bvh/bvh.h"
#include "geometry/shape.h"

// CSG has no ray test of its own. Every shape, however deep in a CSG, is an item of the scene's tree, with a
// box cut down to what its ancestors leave of it. A hit then climbs its parents, and each asks only whether
// the point is inside the other children.
namespace sdl {

struct Appearance;
struct Combination;
struct Motion;

/// Kinds of ray that an object can hide from; a set of bits.
using RayKinds = std::uint8_t;
namespace ray_kind {
inline constexpr RayKinds image = 1;
inline constexpr RayKinds reflection = 2;
inline constexpr RayKinds shadow = 4;
inline constexpr RayKinds radiosity = 8;
inline constexpr RayKinds behind_catchers = 16;  ///< From the camera, for what a `shadow_catcher` covers.
}  // namespace ray_kind

/// A shape or a CSG, placed in the world. `inverse` has been pushed down to the shapes.
struct Solid {
  Shape shape;
  const Combination* combination = nullptr;      ///< In place of a shape.
  const Transform* object_from_world = nullptr;  ///< Null for the identity. Of the rest pose.
  const Motion* motion = nullptr;
  const Solid* parent = nullptr;
  const Appearance* appearance = nullptr;  ///< The scene's business.
  float size = 1;                          ///< Its longest finite side, which tolerances follow.
  std::uint32_t object = 0;                ///< Counts the scene's top-level objects, from 1.
  SiteNumber site = 0;
  std::uint16_t rank = 0;  ///< The low bits of its place in the scene.
  RayKinds hidden_from = 0;
  bool inverted : 1 = false;
  bool opaque : 1 = true;
  bool convex : 1 = false;  ///< Of the shape, before `inverse`.
  bool endless : 1 = false;
  bool is_apart : 1 = false;  ///< Known to coincide with no other surface of its CSG.

  SDL_KERNEL bool catches_shadows() const { return (hidden_from & ray_kind::behind_catchers) != 0; }
};

struct Combination {
  enum class Kind : std::uint8_t {
    Union,
    Merge,
    Intersection,
    /// `bounded_by`: the first child, seen only by rays that meet all the others.
    Bounded,
  };

  Kind kind = Kind::Union;
  Box3 inside;
  /// One child can settle a point: by holding it in a union or merge, by not holding it in an intersection.
  /// Those that can only do so within a finite box are in the tree.
  std::span<const Solid* const> listed;
  std::span<const Solid* const> in_tree;
  Bvh tree;

  /// A ray in such a merge passes many buried surfaces, and does well to remember where it is covered.
  SDL_KERNEL bool is_crowded_merge() const { return kind == Kind::Merge && in_tree.size() > 32; }
};

/// An opaque surface wins, so that glass may stand on a floor; then the smaller, so that an inlay shows.
/// Rank settles the rest, so that the order in which rays meet solids does not.
SDL_KERNEL inline bool wins_tie(const Solid& solid, const Solid& rival) {
  if (solid.opaque != rival.opaque) return solid.opaque;
  if (solid.endless != rival.endless) return rival.endless;
  return solid.size != rival.size ? solid.size < rival.size : solid.rank < rival.rank;
}

/// Offers the crossings of a solid that has a shape.
SDL_LARGE_KERNEL void intersect(const Solid& solid, HitSink& sink);

/// `contains`, for a solid that has a shape.
SDL_LARGE_KERNEL bool shape_contains(const Solid& solid, const Vec3& point, double time);

/// A hit in its shape's own space, from which its details follow.
struct ShapePoint {
  Vec3 point;
  const Hit* hit;

  /// `rest_point` is in the world, with any motion undone.
  SDL_KERNEL static ShapePoint of(const Hit& hit, const Vec3& rest_point) {
    const Transform* const transform = hit.solid->object_from_world;
    return {transform != nullptr ? transform->point(rest_point) : rest_point, &hit};
  }

  /// `fallback` for a shape that has no mapping.
  SDL_LARGE_KERNEL Vec2 uv(const Vec2& fallback) const;
  SDL_LARGE_KERNEL void add_textures(TextureMix& mix) const;
};

/// Unit normals in the world, pointing out of the solid. Without interpolation the two are equal.
SDL_LARGE_KERNEL Surface world_surface(const Hit& hit, const Vec3& world_point, double time);

/// How far a ray must travel from a hit before another crossing counts as a different one.
SDL_KERNEL inline double clearance(const Solid& solid, const Vec3& point, double distance_travelled) {
  return std::max(1e-6 * std::min(solid.size, 100.0F),
                  1e-11 * (max_component(abs(point)) + distance_travelled));
}

/// CSG judges a hit by the points this far to either side of it, so that round-off does not decide where
/// surfaces coincide.
SDL_KERNEL inline double flush_distance(const Solid& solid, const Vec3& point, double distance_travelled) {
  return 1e-10 * std::min(solid.size, 100.0F) + 1e-13 * (max_component(abs(point)) + distance_travelled);
}

/// Whether a solid's surface shows where it only touches another child of an intersection. As in POV-Ray,
/// that leaves a sheet of no thickness. But cutters that touch leave no wall between their holes.
SDL_KERNEL inline bool makes_sheets(const Solid& solid) { return !solid.inverted || solid.endless; }

/// No point of the shape has a larger dot product with `direction`.
SDL_LARGE_KERNEL double farthest_along(const Shape& shape, const Vec3& direction);
/// Whether it uses `HitSink::starts_on_shape`.
inline bool asks_where_rays_start(const Shape& shape) {
  return shape.as<Isosurface>() != nullptr || shape.as<Assembly>() != nullptr;
}
bool is_convex(const Shape& shape);

// What placing an object needs to know of any shape.
Box3 bounds(const Shape& shape);
/// Holds the surface, and the inside or the outside.
Box3 solid_bounds(const Shape& shape, bool inverted);
/// A box around what the solid holds of `box`. An endless shape may hold only a finite part of a slab.
Box3 part_inside(const Solid& solid, const Box3& box);
/// Says that only the surface within `box` matters, which spares some endless shapes most of their search.
void crop(Arena& arena, Solid& solid, const Box3& box);
std::span<const Texture* const> own_textures(const Shape& shape);
/// Empty unless the shape can take the transform into its own data.
Shape transformed(Arena& arena, const Shape& shape, const Transform& transform);

}  // namespace sdl
