#include "render/path/lights/targets.h"

#include "core/math/sampling.h"
#include "core/math/transform.h"
#include "render/path/sampler.h"

namespace sdl::path {
namespace {

/// 1 - cos of the angle from a ball's centre to its rim; 2 from inside.
SDL_KERNEL double cone_depth(const Ball& ball, const Vec3& from) {
  const double squared_sine = square(ball.radius) / length_squared(ball.centre - from);
  return squared_sine < 1 - 1e-9 ? squared_sine / (1 + std::sqrt(1 - squared_sine)) : 2;
}

/// The faces of a box that a point sees: at most one across each axis.
struct NearFaces {
  Vec3 offset;  ///< From the point to each face's plane; 0 where neither face is seen.
  Vec3 area;
  Vec3 chance;
  bool none;

  SDL_KERNEL NearFaces(const Box3& box, const Vec3& from)
      : offset(glm::clamp(from, box.min, box.max) - from) {
    const Vec3 size = box.size();
    area = {size.y * size.z, size.z * size.x, size.x * size.y};
    chance = area * abs(offset);
    const double sum = chance.x + chance.y + chance.z;
    none = !(sum > 0);
    chance /= sum;
  }
};

}  // namespace

SDL_KERNEL Vec3 Ball::aim(const Vec3& from, Vec2 numbers) const {
  // The cosine is too near 1 to give the sine of a tiny ball's cone.
  const double drop = numbers.x * cone_depth(*this, from);
  const Vec3 side = around_pole(0, numbers.y) * std::sqrt(drop * (2 - drop));
  return Frame::around(unit_or(centre - from, {0, 1, 0})).to_world({side.x, side.y, 1 - drop});
}

SDL_KERNEL double Ball::density(const Ray& ray) const { return 1 / (2 * pi * cone_depth(*this, ray.origin)); }

Box3 Patch::bounds() const {
  if (outline == Outline::Disc) return Box3::around(origin, sqrt(first * first + second * second));
  Box3 box{origin, origin};
  box.add(origin + first);
  box.add(origin + second);
  if (outline == Outline::Square) box.add(origin + first + second);
  return box;
}

SDL_KERNEL Vec3 Patch::aim(const Vec3& from, Vec2 numbers) const {
  if (outline == Outline::Disc) numbers = square_to_disc(numbers);
  // Heitz's map, which distorts less than the square root's.
  if (outline == Outline::Triangle) numbers -= std::min(numbers.x, numbers.y) / 2;
  return origin - from + numbers.x * first + numbers.y * second;
}

SDL_KERNEL double Patch::density(const Ray& ray) const {
  const Vec3 normal = cross(first, second);
  const double slant = dot(normal, ray.direction);
  const double unit_area = outline == Outline::Triangle ? 0.5 : outline == Outline::Disc ? pi : 1;
  return square(dot(origin - ray.origin, normal) / slant) / (unit_area * std::abs(slant));
}

SDL_KERNEL Patch::Crossing Patch::cross_with(const Ray& ray) const {
  const Vec3 normal = cross(first, second);
  const double t = dot(origin - ray.origin, normal) / dot(ray.direction, normal);
  const Vec3 offset = ray.origin - origin + t * ray.direction;
  return {t, Vec2(dot(cross(offset, second), normal), dot(cross(first, offset), normal)) /
                 length_squared(normal)};
}

Box3 Crate::bounds() const { return Transform{axes.tangent, axes.bitangent, axes.normal}.box(extent); }

SDL_KERNEL Vec3 Crate::aim(const Vec3& from, Vec2 numbers) const {
  const Vec3 local = axes.to_local(from);
  const NearFaces faces(extent, local);
  if (faces.none) return square_to_sphere(numbers);
  const int axis = decide(numbers.x, faces.chance.x)                                       ? 0
                   : decide(numbers.x, faces.chance.y / (faces.chance.y + faces.chance.z)) ? 1
                                                                                           : 2;
  Vec3 within(0);
  within[(axis + 1) % 3] = numbers.x;
  within[(axis + 2) % 3] = numbers.y;
  Vec3 way = extent.min - local + within * extent.size();
  way[axis] = faces.offset[axis];
  return axes.to_world(way);
}

SDL_KERNEL double Crate::density(const Ray& ray) const {
  const NearFaces faces(extent, axes.to_local(ray.origin));
  if (faces.none) return 1 / (4 * pi);
  const Vec3 direction = axes.to_local(ray.direction);
  Vec3 entries;
  for (int i = 0; i < 3; ++i) entries[i] = faces.chance[i] > 0 ? faces.offset[i] / direction[i] : 0;
  const int axis = largest_axis(entries);
  return faces.chance[axis] * square(entries[axis]) / (faces.area[axis] * std::abs(direction[axis]));
}

}  // namespace sdl::path
