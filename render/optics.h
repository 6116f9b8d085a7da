#pragma once

#include <optional>

#include "core/power.h"
#include "material/interior.h"

namespace sdl {

SDL_KERNEL inline Vec3 mirrored(const Vec3& direction, const Vec3& normal) {
  return direction - 2 * dot(direction, normal) * normal;
}

/// Snell's law, for `ratio` = index before / index after. Nothing past the critical angle.
SDL_KERNEL inline std::optional<Vec3> refracted(const Vec3& direction, const Vec3& normal, double ratio) {
  const double along = dot(direction, normal);
  const double squared_cosine = 1 + square(ratio) * (square(along) - 1);
  if (squared_cosine < 0) return std::nullopt;
  return normalize(ratio * direction +
                   (std::copysign(std::sqrt(squared_cosine), along) - ratio * along) * normal);
}

/// The share of unpolarised light that a dielectric reflects, for `eta` = index beyond / index before.
SDL_KERNEL inline double fresnel_reflectance(double cosine, double eta) {
  const double squared = square(eta) + square(cosine) - 1;
  if (squared <= 0) return 1;
  const double g = std::sqrt(squared);
  const double sum = g + cosine;
  const double difference = g - cosine;
  return saturate(0.5 * square(difference / sum) *
                  (1 + square((cosine * sum - 1) / (cosine * difference + 1))));
}

/// A metal colours what it reflects, except at a grazing angle.
SDL_KERNEL inline Rgb metallic_tint(const Rgb& pigment, float metallic, double cosine) {
  if (metallic == 0) return Rgb(1);
  const double angle = std::acos(static_cast<float>(std::min(std::abs(cosine), 1.0))) * (2 / pi);
  const auto white = static_cast<float>(saturate(0.014567225 / square(angle - 1.12) - 0.011612903));
  return 1.0F + metallic * (1 - white) * (pigment - 1.0F);
}

/// What is left of light after `distance` in a fading interior.
SDL_KERNEL inline Rgb interior_fade(const Interior& interior, double distance) {
  if (std::abs(interior.fade_distance) < 1e-10F) return Rgb(1);
  const auto relative = static_cast<float>(distance / interior.fade_distance);
  const Rgb lost = 1.0F - interior.fade_color;
  if (interior.fade_power >= 1000) return exp(-lost * relative);
  return interior.fade_color + lost / (1 + raised(relative, interior.fade_power));
}

/// How much of its own colour a layer shows.
SDL_KERNEL inline float opacity(const Color& color, bool old_version) {
  return 1 - color.filter * (old_version ? max_component(color.rgb) : 1) - color.transmit;
}

}  // namespace sdl
