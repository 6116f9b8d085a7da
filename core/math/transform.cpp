#include "core/math/transform.h"

namespace sdl {

SDL_KERNEL Transform Transform::rotation(const Vec3& degrees) {
  Transform result;
  for (int axis = 0; axis < 3; ++axis) {
    if (degrees[axis] == 0) continue;
    const double c = std::cos(radians(degrees[axis]));
    const double s = std::sin(radians(degrees[axis]));
    const Transform turn = axis == 0   ? Transform{{1, 0, 0}, {0, c, s}, {0, -s, c}}
                           : axis == 1 ? Transform{{c, 0, -s}, {0, 1, 0}, {s, 0, c}}
                                       : Transform{{c, s, 0}, {-s, c, 0}, {0, 0, 1}};
    result = turn * result;
  }
  return result;
}

SDL_KERNEL Transform Transform::rotation_about(const Vec3& unit_axis, double degrees) {
  const double c = std::cos(radians(degrees));
  const double s = std::sin(radians(degrees));
  const auto turn = [&](const Vec3& v) {
    return v * c + cross(unit_axis, v) * s + unit_axis * (dot(unit_axis, v) * (1 - c));
  };
  return {turn({1, 0, 0}), turn({0, 1, 0}), turn({0, 0, 1})};
}

SDL_KERNEL Box3 Transform::box(const Box3& source) const {
  if (source.empty()) return {};
  Box3 result{offset, offset};
  for (int from = 0; from < 3; ++from) {
    const Vec3& image = from == 0 ? x : from == 1 ? y : z;
    // A quarter turn leaves round-off where zeros belong, which must not spread an infinite side.
    const bool unbounded = std::isinf(source.min[from]) || std::isinf(source.max[from]);
    const double negligible = unbounded ? 1e-14 * max_component(abs(image)) : 0;
    for (int to = 0; to < 3; ++to) {
      if (std::abs(image[to]) <= negligible) continue;
      const double a = image[to] * source.min[from];
      const double b = image[to] * source.max[from];
      result.min[to] += std::min(a, b);
      result.max[to] += std::max(a, b);
    }
  }
  return result;
}

SDL_KERNEL Transform Transform::inverse() const {
  const double scale = 1 / determinant();
  const Vec3 a = cross(y, z) * scale;
  const Vec3 b = cross(z, x) * scale;
  const Vec3 c = cross(x, y) * scale;
  Transform result{{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}};
  result.offset = -result.direction(offset);
  return result;
}

bool Transform::is_invertible() const { return std::isnormal(determinant()) && is_finite(offset); }

std::optional<double> Transform::uniform_scale() const {
  const double squared = length_squared(x);
  const double distortion = std::abs(length_squared(y) - squared) + std::abs(length_squared(z) - squared) +
                            std::abs(dot(x, y)) + std::abs(dot(y, z)) + std::abs(dot(z, x));
  if (distortion <= 1e-13 * squared) return std::sqrt(squared);
  return std::nullopt;
}

}  // namespace sdl
