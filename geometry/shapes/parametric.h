#pragma once

#include "function/function.h"
#include "geometry/shapes/container.h"
#include "geometry/shapes/mesh.h"

namespace sdl {

/// Three functions that give x, y and z over a rectangle of u and v.
struct ParametricFormula {
  std::array<const Function*, 3> coordinates;
  Vec2 low;
  Vec2 high;
};

/// A sheet given by a formula, cut into small smooth triangles, and trimmed to a container.
struct Parametric {
  Mesh mesh;
  Container container;

  static Parametric from(Arena& arena, const ParametricFormula& formula, const Container& container);

  SDL_KERNEL Box3 bounds() const { return overlap(mesh.bounds(), container.box); }
  SDL_KERNEL bool contains(const Vec3&) const { return false; }
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const {
    return mesh.surface_at(point, hit);
  }
  SDL_KERNEL Vec2 uv_at(const Vec3& point, const Hit& hit) const { return mesh.uv_at(point, hit); }
};

}  // namespace sdl
