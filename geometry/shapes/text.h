#pragma once

#include "geometry/bvh/bvh.h"
#include "geometry/shapes/prism.h"

namespace sdl {

/// Glyphs in x and y, extruded along z.
struct Text {
  static constexpr bool finds_locals = true;
  static constexpr bool resumes_anywhere = true;

  struct Letter {
    const Outline* glyph;  ///< Shared by every use of the character.
    Vec3 position;
  };

  std::span<const Letter> letters;
  Bvh tree;
  Box3 extent;
  double thickness;

  static Text of(Arena& arena, std::vector<Letter> letters, double thickness);

  SDL_KERNEL Box3 bounds() const { return extent; }
  SDL_KERNEL bool contains(const Vec3& point) const;
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const;

  bool searches_packets() const { return !letters.empty(); }
  void find_first_crossings(const RaySpans<>& rays, FirstCrossings& found) const;
};

}  // namespace sdl
