#pragma once

#include "core/math/box.h"
#include "core/one_of.h"

// Simple forms that rays can be aimed at. `aim` gives a direction of any length.
// `density` is per solid angle, for a ray with a unit direction that is known to meet the target.
namespace sdl::path {

struct Ball {
  Vec3 centre;
  double radius;

  Box3 bounds() const { return Box3::around(centre, Vec3(radius)); }
  SDL_KERNEL Vec3 aim(const Vec3& from, Vec2 numbers) const;
  SDL_KERNEL double density(const Ray& ray) const;
};

/// The flat piece `origin` + a·`first` + b·`second`, for the (a, b) of a unit triangle, square or disc.
struct Patch {
  enum class Outline : std::uint8_t { Triangle, Square, Disc };

  Outline outline;
  Vec3 origin;
  Vec3 first;
  Vec3 second;

  struct Crossing {
    double t;
    Vec2 place;
  };

  Box3 bounds() const;
  SDL_KERNEL Vec3 aim(const Vec3& from, Vec2 numbers) const;
  SDL_KERNEL double density(const Ray& ray) const;
  /// With its plane.
  SDL_KERNEL Crossing cross_with(const Ray& ray) const;
};

/// A box along axes of its own. It may be flat.
struct Crate {
  Frame axes;
  Box3 extent;

  Box3 bounds() const;
  SDL_KERNEL Vec3 aim(const Vec3& from, Vec2 numbers) const;
  SDL_KERNEL double density(const Ray& ray) const;
};

using Target = OneOf<Ball, Patch, Crate>;

}  // namespace sdl::path
