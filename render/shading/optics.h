#pragma once

#include <optional>

#include "core/math/power.h"
#include "material/interior.h"

namespace sdl {

SDL_KERNEL inline Vec3 mirrored(const Vec3& direction, const Vec3& normal) {
  return direction - 2 * dot(direction, normal) * normal;
}

/// A mirror ray that stays above the true surface, however the normal is bent.
SDL_KERNEL inline Vec3 reflection_direction(const Vec3& direction, const Vec3& normal,
                                            const Vec3& true_normal) {
  const Vec3 mirror = mirrored(direction, normal);
  return pick(dot(mirror, true_normal) >= 0, mirror,
              mirrored(pick(dot(mirror, normal) < 0, direction, mirror), true_normal));
}

struct Refraction {
  Vec3 direction;
  bool passes;  ///< False past the critical angle.
};

/// Snell's law, for `ratio` = index before / index after.
SDL_KERNEL inline Refraction refraction(const Vec3& direction, const Vec3& normal, double ratio) {
  const double along = dot(direction, normal);
  const double squared_cosine = 1 + square(ratio) * (square(along) - 1);
  return {normalize(ratio * direction +
                    (std::copysign(std::sqrt(squared_cosine), along) - ratio * along) * normal),
          !(squared_cosine < 0)};
}

SDL_KERNEL inline std::optional<Vec3> refracted(const Vec3& direction, const Vec3& normal, double ratio) {
  const Refraction bent = refraction(direction, normal, ratio);
  return bent.passes ? std::optional(bent.direction) : std::nullopt;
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

/// Most points lie outside a highlight, and are spared the power.
SDL_KERNEL inline bool in_highlight(double cosine, float exponent) {
  return !((cosine <= 0) | (exponent * (1 - cosine) > 14));
}

/// A metal colours what it reflects, except at a grazing angle.
SDL_KERNEL inline Rgb metallic_tint(const Rgb& pigment, float metallic, double cosine) {
  if (metallic == 0) return Rgb(1);
  // The arc cosine in quarter turns, to within 1e-4, after Abramowitz and Stegun's 4.4.45.
  const float c = std::min(std::abs(static_cast<float>(cosine)), 1.0F);
  const float angle =
      std::sqrt(1 - c) * (0.99995702F + c * (-0.13503622F + c * (0.04727602F - 0.01192344F * c)));
  const float white =
      std::clamp(0.014567225F / ((angle - 1.12F) * (angle - 1.12F)) - 0.011612903F, 0.0F, 1.0F);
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
