#pragma once

#include <span>

#include "core/math/box.h"
#include "core/memory/arena.h"
#include "geometry/hit.h"
#include "geometry/shapes/ray_spans.h"
#include "geometry/shapes/shape_points.h"

namespace sdl {

/// Where a polynomial in x, y and z is negative.
struct Polynomial {
  static constexpr bool resumes_anywhere = true;

  struct Term {
    std::array<std::uint8_t, 3> powers;  ///< Of x, y and z.
    double coefficient;
  };

  std::span<const Term> terms;  ///< By falling power of x, then of y, then of z.
  Box3 extent = Box3::everything();
  int order = 0;
  /// Up to the fourth order, every coefficient, so that a ray is put in without a branch.
  const double* dense = nullptr;

  /// The terms may come in any order, but no two with the same powers.
  static Polynomial from(Arena& arena, std::vector<Term> terms);

  /// x⁴ − 5x² + y⁴ − 5y² + z⁴ − 5z² + `threshold`, which must be below `tanglecube_limit`.
  static Polynomial tanglecube(Arena& arena, double threshold);
  static constexpr double tanglecube_limit = 18.75;

  /// Searching only what a clip leaves makes a typical quartic about half as fast again.
  Polynomial cropped(const Box3& box) const { return {terms, overlap(extent, box), order, dense}; }

  SDL_KERNEL Box3 bounds() const { return extent; }
  SDL_KERNEL bool contains(const Vec3& point) const;
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const;

  bool searches_packets() const { return order == 3 || order == 4; }
  void find_first_crossings(const RaySpans<>& rays, FirstCrossings& crossings) const;
  void find_surfaces(const ShapePoints<packet_size>& at, Packet<Surface>& surfaces) const;
};

}  // namespace sdl
