#pragma once

#include "core/math/ray.h"

namespace sdl {

/// Where a ray's line passes through a triangle.
struct TriangleCrossing {
  double t = std::numeric_limits<double>::quiet_NaN();  ///< Not a number for a miss.
  Vec2 weights{0};                                      ///< Of the second and third corners.
};

/// Blends the values at a triangle's corners.
template <class Value>
SDL_KERNEL Value between_corners(const Value& a, const Value& b, const Value& c, const Vec2& weights) {
  return (1 - weights.x - weights.y) * a + weights.x * b + weights.y * c;
}

/// The space in which a ray runs from the origin along z, one unit for each unit of `t`. There, triangles
/// that share an edge work out the very same number for it, so no ray slips between them (Woop, Benthin and
/// Wald, "Watertight Ray/Triangle Intersection", 2013).
struct ShearedRay {
  int axes[3];  ///< Those that become x, y and z.
  Vec3 origin;  ///< In the order of `axes`, like `shear`.
  Vec3 shear;

  SDL_KERNEL explicit ShearedRay(const Ray& ray) {
    // Without branches, which scattered rays would make coin tosses.
    const Vec3 size = ray.direction * ray.direction;
    const int along =
        std::max(static_cast<int>(size.y > size.x), 2 * static_cast<int>(size.z > std::max(size.x, size.y)));
    axes[0] = (along + 1) % 3;
    axes[1] = (along + 2) % 3;
    axes[2] = along;
    origin = reordered(ray.origin);
    const Vec3 direction = reordered(ray.direction);
    shear = Vec3(direction.x, direction.y, 1) / direction.z;
  }

  /// `along` is the axis that becomes z.
  SDL_KERNEL ShearedRay(int along, const Vec3& own_origin, const Vec3& own_shear)
      : axes{along == 2 ? 0 : along + 1, along == 0 ? 2 : along - 1, along},
        origin(own_origin),
        shear(own_shear) {}

  SDL_KERNEL Vec3 place(const Vec3& point) const { return sheared(reordered(point) - origin, shear); }

  SDL_KERNEL static Vec3 sheared(const Vec3& p, const Vec3& shear) {
    return {p.x - shear.x * p.z, p.y - shear.y * p.z, shear.z * p.z};
  }

  /// Takes corners from `place`. Edges belong to both of their triangles.
  SDL_KERNEL static TriangleCrossing crossing(const Vec3& a, const Vec3& b, const Vec3& c) {
    const Vec3 areas = areas_of(a, b, c);
    if (miss(areas)) return {};
    return with_plane(areas, {a.z, b.z, c.z});
  }

  // The steps of `crossing`.
  SDL_KERNEL static Vec3 areas_of(const Vec3& a, const Vec3& b, const Vec3& c) {
    return {b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x};
  }
  SDL_KERNEL static bool miss(const Vec3& areas) {
    return (min_component(areas) < 0) & (max_component(areas) > 0);
  }
  SDL_KERNEL static TriangleCrossing with_plane(const Vec3& areas, const Vec3& depths) {
    const Vec3 weights = areas * (1 / (areas.x + areas.y + areas.z));
    return {weights.x * depths.x + weights.y * depths.y + weights.z * depths.z, {weights.y, weights.z}};
  }

  /// Like `crossing`, but a line through an edge or a corner is counted as if it were moved aside by a hair,
  /// so that the number of crossings tells inside from outside.
  SDL_KERNEL static bool pierces(const Vec3& a, const Vec3& b, const Vec3& c) {
    const int first = side(a, b);
    return first != 0 && side(b, c) == first && side(c, a) == first;
  }

 private:
  SDL_KERNEL Vec3 reordered(const Vec3& v) const {
    return {component(v, axes[0]), component(v, axes[1]), component(v, axes[2])};
  }

  /// The exact side of an edge on which the ray passes; zero only for an edge seen end on.
  SDL_KERNEL static int side(const Vec3& from, const Vec3& to) {
    const double left = from.x * to.y;
    const double right = from.y * to.x;
    double area = left - right;
    if (area == 0) area = std::fma(from.x, to.y, -left) - std::fma(from.y, to.x, -right);
    if (area == 0) area = from.y - to.y;
    if (area == 0) area = to.x - from.x;
    return static_cast<int>(area > 0) - static_cast<int>(area < 0);
  }
};

}  // namespace sdl
