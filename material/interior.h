#pragma once

#include <span>

#include "core/activity.h"
#include "material/texture.h"

namespace sdl {

struct Media {
  enum class Phase : std::uint8_t { Isotropic = 1, MieHazy, MieMurky, Rayleigh, HenyeyGreenstein };

  Rgb absorption{0};
  Rgb emission{0};
  Rgb scattering{0};
  float extinction = 1;
  float eccentricity = 0;
  Phase phase = Phase::Isotropic;
  std::span<const Pigment> densities;  ///< Multiplied together.

  int method = 3;
  int intervals = 1;
  int min_samples = 10;
  int max_samples = 10;
  int aa_level = 3;
  float aa_threshold = 0.1F;
  float jitter = 0;
  float ratio = 0.9F;
  float confidence = 0.9F;
  float variance = 1.0F / 128;
  bool collects_photons = true;
  SiteNumber site = 0;
};

struct Interior {
  float ior = 1;
  bool has_ior = false;  ///< Whether the scene gives one.
  float caustics = 0;    ///< The exponent: 45 times what an `interior` block says.
  float refraction = 1;  ///< From an old `finish`: multiplies what is seen through the surface.
  float dispersion = 1;
  int dispersion_samples = 7;
  float fade_distance = 0;
  float fade_power = 0;
  Rgb fade_color{0};
  std::span<const Media> media;
};

Media transformed(Arena& arena, const Media& media, const Transform& transform);
Interior transformed(Arena& arena, const Interior& interior, const Transform& transform);

}  // namespace sdl
