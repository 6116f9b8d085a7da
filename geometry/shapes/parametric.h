#pragma once

#include "function/function.h"
#include "geometry/shapes/container.h"
#include "geometry/shapes/mesh.h"

namespace sdl {

struct ParametricCell;

/// A function that gives x, y and z over a rectangle of u and v.
struct ParametricFormula {
  const Function* function;
  Vec2 low;
  Vec2 high;

  // A `share` is a place in the rectangle, from 0 to 1 each way.
  Vec2 parameters_at(const Vec2& share) const { return mix(low, high, share); }
  Vec3 point_at(const Vec2& share) const;
};

/// A sheet given by a formula, cut into small smooth triangles, and trimmed to a container.
struct Parametric {
  Mesh mesh;
  Container container;

  static Parametric from(Arena& arena, const ParametricFormula& formula, const Container& container,
                         std::span<const ParametricCell> cells);

  SDL_KERNEL Box3 bounds() const { return overlap(mesh.bounds(), container.box); }
  SDL_KERNEL bool contains(const Vec3&) const { return false; }
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const {
    return mesh.surface_at(point, hit);
  }
  SDL_KERNEL Vec2 uv_at(const Vec3& point, const Hit& hit) const { return mesh.uv_at(point, hit); }
};

}  // namespace sdl
