#pragma once

#include <optional>

#include "core/color.h"
#include "core/noise/noise.h"

namespace sdl {

struct RadiositySettings {
  float brightness = 1;
  float gray_threshold = 0;
  float error_bound = 1.8F;
  float low_error_factor = 0.5F;
  float minimum_reuse = 0.015F;
  float maximum_reuse = 0.2F;
  float max_sample = -1;
  float adc_bailout = 0.01F;
  float pretrace_start = 0.08F;
  float pretrace_end = 0.04F;
  int count = 35;
  int nearest_count = 5;
  int recursion_limit = 2;
  bool normal = false;
  bool media = false;
  bool brilliance = false;
};

struct PhotonSettings {
  double spacing = 0;  ///< Used unless `count` is positive.
  int count = 0;
  int gather_min = 20;
  int gather_max = 100;
  int media_steps = 0;
  double media_factor = 1;
  double jitter = 0.4;
  double radius = 0;  ///< Of gathering; 0 to choose it.
  double radius_factor = 1;
  double media_radius = 0;
  double media_radius_factor = 1;
  std::optional<int> max_trace_level;
  std::optional<float> adc_bailout;
};

struct SubsurfaceSettings {
  int diffuse_samples = 50;
  int single_samples = 50;
};

struct PathSettings {
  int samples = 64;
  int max_bounces = 16;
};

/// `global_settings`, and what follows from the scene's version.
struct GlobalSettings {
  /// The last `#version` was below 3.7, which changes opacity, the sky and ambient light.
  bool old_version = false;
  bool is_version_3_8 = false;  ///< Or later, which changes what files hold by default.
  /// The working space. Without one, colours go to the file as they are.
  std::optional<Gamma> gamma;
  NoiseSettings noise;
  bool noise_generator_is_set = false;
  Rgb ambient_light{1};
  Rgb irid_wavelength{0.70F, 0.52F, 0.48F};
  float adc_bailout = 1.0F / 255;
  int max_trace_level = 5;
  double mm_per_unit = 10;
  bool utf8 = false;  ///< `charset utf8`.
  std::optional<RadiositySettings> radiosity;
  std::optional<PhotonSettings> photons;
  std::optional<SubsurfaceSettings> subsurface;
  std::optional<PathSettings> path_tracing;
};

}  // namespace sdl
