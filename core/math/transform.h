#pragma once

#include <optional>

#include "core/math/box.h"

namespace sdl {

/// An affine map, held as the images of the three axes and of the origin. The default is the identity.
struct Transform {
  Vec3 x{1, 0, 0};
  Vec3 y{0, 1, 0};
  Vec3 z{0, 0, 1};
  Vec3 offset{0};

  SDL_KERNEL static Transform translation(const Vec3& by) { return {.offset = by}; }
  SDL_KERNEL static Transform scaling(const Vec3& by) { return {{by.x, 0, 0}, {0, by.y, 0}, {0, 0, by.z}}; }
  /// About x, then y, then z.
  SDL_LARGE_KERNEL static Transform rotation(const Vec3& degrees);
  SDL_LARGE_KERNEL static Transform rotation_about(const Vec3& unit_axis, double degrees);

  SDL_KERNEL Vec3 direction(const Vec3& v) const { return v.x * x + v.y * y + v.z * z; }
  SDL_KERNEL Vec3 point(const Vec3& p) const { return direction(p) + offset; }
  SDL_KERNEL Ray ray(const Ray& r) const { return {point(r.origin), direction(r.direction), r.time}; }

  /// Applies the transposed matrix, which carries a normal the opposite way to points:
  /// `object_from_world.normal_back(n)` takes an object's normal to the world.
  SDL_KERNEL Vec3 normal_back(const Vec3& n) const { return {dot(x, n), dot(y, n), dot(z, n)}; }

  /// The box around the image of `source`, which may have infinite sides.
  SDL_KERNEL Box3 box(const Box3& source) const;

  SDL_KERNEL double determinant() const { return dot(x, cross(y, z)); }
  SDL_KERNEL Transform inverse() const;
  bool is_invertible() const;
  bool is_identity() const { return *this == Transform{}; }
  bool keeps_axes() const { return x.y == 0 && x.z == 0 && y.x == 0 && y.z == 0 && z.x == 0 && z.y == 0; }
  /// The scale factor, if the map keeps all angles.
  std::optional<double> uniform_scale() const;

  bool operator==(const Transform&) const = default;
};

/// `second * first` applies `first`, then `second`.
SDL_KERNEL inline Transform operator*(const Transform& second, const Transform& first) {
  return {second.direction(first.x), second.direction(first.y), second.direction(first.z),
          second.point(first.offset)};
}

}  // namespace sdl
