#pragma once

#include <array>

#include "core/math/box.h"
#include "geometry/hit.h"
#include "geometry/shapes/ray_spans.h"
#include "geometry/shapes/shape_points.h"

namespace sdl {

/// A slice through the four-dimensional points h that stay near the origin while h ← f(h) + `parameter`.
struct JuliaFractal {
  using Point4 = std::array<double, 4>;

  /// The f above. Quaternions have only the first two.
  enum class Map : std::uint8_t {
    Square,
    Cube,
    Exp,
    Reciprocal,
    Sin,
    Asin,
    Sinh,
    Asinh,
    Cos,
    Acos,
    Cosh,
    Acosh,
    Tan,
    Atan,
    Tanh,
    Atanh,
    Log,
    Power
  };

  Point4 parameter{};
  bool hypercomplex = false;
  Map map = Map::Square;
  Vec2 exponent{0};  ///< The complex one of `Map::Power`.
  int iterations = 20;
  double precision = 20;  ///< A ray takes at most this many steps per unit.
  Vec3 slice_slope{0};    ///< The fourth coordinate of a point p is `slice_slope`·p + `slice_offset`.
  double slice_offset = 0;

  SDL_KERNEL double escape_radius() const;

  SDL_KERNEL Box3 bounds() const { return Box3::around(Vec3(0), Vec3(escape_radius())); }
  SDL_KERNEL bool contains(const Vec3& point) const;
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  bool searches_packets() const { return map <= Map::Cube; }
  void find_first_crossings(const RaySpans<>& rays, FirstCrossings& crossings) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const {
    return surface_of_one(*this, point, hit);
  }
  template <int N>
  SDL_KERNEL void find_surfaces(const ShapePoints<N>& at, Packet<Surface, N>& surfaces) const;
};

/// White and Nylander's Mandelbulb, with its poles on the y axis.
struct Mandelbulb {
  double power = 8;  ///< At least 2.
  int iterations = 8;

  /// Beyond this distance from the origin every orbit grows.
  SDL_KERNEL double reach() const { return 1.01 * std::pow(2, 1 / (power - 1)); }

  SDL_KERNEL Box3 bounds() const { return Box3::around(Vec3(0), Vec3(reach())); }
  SDL_KERNEL bool contains(const Vec3& point) const;
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const;
};

}  // namespace sdl
