#pragma once

#include <concepts>

#include "core/math/box.h"
#include "core/one_of.h"
#include "geometry/hit.h"

namespace sdl {

/// A shape is plain data in its own space. `bounds` holds all of its surface and, unless `solid_bounds` says
/// otherwise, all of its inside. `contains` is false everywhere for a sheet.
/// If `for_each_hit` takes any type of sink, packets run it and `surface_at` in SIMD lanes, so neither may
/// loop.
///
/// A shape may also have:
///   Vec2 uv_at(const Vec3& point, const Hit&) const;
///   void textures_at(const Vec3& point, const Hit&, TextureMix&) const;   with
///   std::span<const Texture* const> textures() const;                     every one that it may give
///   Box3 solid_bounds(bool inverted) const;              a box around its inside, or around its outside
///   bool convex() const;                                 no ray crosses it again after leaving it
///   double farthest_along(const Vec3& direction) const;  the largest dot product with any of its points
///   std::optional<S> transformed(const Transform&) const;   itself moved, so that rays need not be
/// and the searches for packets in shapes/ray_spans.h and shapes/shape_points.h.
template <class S>
concept ShapeType = requires(const S shape, Vec3 point, Ray ray, Hit hit, HitSink sink) {
  { shape.bounds() } -> std::same_as<Box3>;
  { shape.contains(point) } -> std::same_as<bool>;
  { shape.for_each_hit(ray, sink) } -> std::same_as<void>;
  { shape.surface_at(point, hit) } -> std::same_as<Surface>;
};

/// geometry/all_shapes.h, which the build writes, includes the definitions. No scene writes an `Assembly`.
using Shape = OneOf<
#define TYPE(Name) struct Name,
#include "geometry/shapes/list.def"
    struct Assembly>;

}  // namespace sdl
