#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <limits>
#include <numbers>

#include "core/kernel.h"

namespace sdl {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Vec2f = glm::vec2;
using Vec3f = glm::vec3;

inline constexpr double pi = std::numbers::pi;
SDL_CONSTANT double infinity = std::numeric_limits<double>::infinity();

SDL_KERNEL constexpr double radians(double degrees) { return degrees * (pi / 180); }
SDL_KERNEL constexpr double square(double value) { return value * value; }
SDL_KERNEL inline double fraction(double value) { return value - std::floor(value); }
SDL_KERNEL constexpr double saturate(double value) { return value < 0 ? 0 : value > 1 ? 1 : value; }

/// The cubic ease from 0 to 1, flat outside that range.
SDL_KERNEL constexpr double ease(double value) {
  const double t = saturate(value);
  return t * t * (3 - 2 * t);
}

// GLM's own branches on each sign.
SDL_KERNEL inline Vec3 abs(const Vec3& v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }
SDL_KERNEL inline Vec3f abs(const Vec3f& v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }

/// Indexes without the branches of GLM's operator[].
template <class T>
SDL_KERNEL T component(const glm::vec<3, T>& vector, int axis) {
  return (&vector.x)[axis];
}

template <class T>
SDL_KERNEL T max_component(const glm::vec<3, T>& vector) {
  return std::max(vector.x, std::max(vector.y, vector.z));
}

template <class T>
SDL_KERNEL T min_component(const glm::vec<3, T>& vector) {
  return std::min(vector.x, std::min(vector.y, vector.z));
}

template <class T>
SDL_KERNEL int largest_axis(const glm::vec<3, T>& vector) {
  return vector.x >= vector.y && vector.x >= vector.z ? 0 : vector.y >= vector.z ? 1 : 2;
}

/// `condition ? yes : no`, in a form that the compiler can turn into SIMD code.
template <class T>
SDL_KERNEL glm::vec<3, T> pick(bool condition, glm::vec<3, T> yes, glm::vec<3, T> no) {
  return {condition ? T{yes.x} : T{no.x}, condition ? T{yes.y} : T{no.y}, condition ? T{yes.z} : T{no.z}};
}

SDL_KERNEL inline double length_squared(const Vec3& vector) { return dot(vector, vector); }

SDL_KERNEL inline bool is_finite(const Vec3& vector) {
  return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

SDL_KERNEL inline Vec3 unit_or(const Vec3& vector, const Vec3& fallback) {
  const double squared = length_squared(vector);
  return pick(squared > 0 && squared < infinity, vector * (1 / std::sqrt(squared)), fallback);
}

/// An orthonormal basis around the unit vector `normal`.
struct Frame {
  Vec3 tangent;
  Vec3 bitangent;
  Vec3 normal;

  SDL_KERNEL static Frame around(const Vec3& normal) {
    const double sign = std::copysign(1.0, normal.z);
    const double a = -1 / (sign + normal.z);
    const double b = normal.x * normal.y * a;
    return {{1 + sign * normal.x * normal.x * a, sign * b, -sign * normal.x},
            {b, sign + normal.y * normal.y * a, -normal.y},
            normal};
  }

  SDL_KERNEL Vec3 to_world(const Vec3& v) const { return v.x * tangent + v.y * bitangent + v.z * normal; }
  SDL_KERNEL Vec3 to_local(const Vec3& v) const {
    return {dot(v, tangent), dot(v, bitangent), dot(v, normal)};
  }
};

}  // namespace sdl
