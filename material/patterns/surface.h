#pragma once

#include "material/patterns/context.h"

// Patterns that depend on the normal of the surface that is hit.
namespace sdl {

struct AngleOfIncidence {
  static constexpr bool reads_surface = true;

  SDL_KERNEL double value(const Vec3&, const PatternContext& context) const {
    const SurfaceInfo& surface = context.surface;
    return std::acos(std::clamp(dot(normalize(surface.ray_direction), surface.normal), -1.0, 1.0)) / pi;
  }
};

struct Slope {
  static constexpr bool reads_surface = true;

  struct Measure {
    Vec3 direction{0};  ///< Its length is the measure's weight.
    double low = 0;
    double high = 1;

    SDL_KERNEL double in_range(double amount) const { return (amount - low) / (high - low); }
  };

  Measure slope;
  Measure altitude;
  bool points_at = false;  ///< The slope's direction is a point to face.

  SDL_KERNEL double value(const Vec3& p, const PatternContext& context) const {
    const Vec3 up = points_at ? slope.direction - context.surface.point : slope.direction;
    const double sine = std::clamp(dot(context.surface.normal, unit_or(up, Vec3(0))), -1.0, 1.0);
    double result = slope.in_range(0.5 + std::asin(sine) / pi);
    if (const double weight = length(altitude.direction); weight > 0) {
      const double height = altitude.in_range(dot(p, altitude.direction) / weight);
      result = (length(up) * result + weight * height) / (length(up) + weight);
    }
    // Rounding must not wrap a level surface round to the other end of the map.
    if (std::abs(result - 1) < cell_nudge) return 1 - cell_nudge;
    return std::abs(result) < cell_nudge ? 0 : fraction(result);
  }
};

}  // namespace sdl
