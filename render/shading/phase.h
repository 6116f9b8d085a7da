#pragma once

#include "core/math/power.h"
#include "render/shading/media_list.h"

// Phase functions, of the cosine of the angle by which light turns.
namespace sdl {

/// 1 + height·((1 + cosine) / 2)^exponent.
struct ForwardPeak {
  double height;
  double exponent;

  SDL_KERNEL double mean() const { return 1 + height / (exponent + 1); }
};

SDL_KERNEL inline ForwardPeak mie_peak(Media::Phase phase) {
  return phase == Media::Phase::MieHazy ? ForwardPeak{9, 8} : ForwardPeak{50, 32};
}

/// At 1 or -1, all the light would go one way.
SDL_KERNEL inline double eccentricity_of(const Media& media) {
  return std::clamp<double>(media.eccentricity, -0.999, 0.999);
}

/// Its mean over the sphere is 1.
SDL_KERNEL inline double phase(const Media& media, double cosine) {
  switch (media.phase) {
    case Media::Phase::MieHazy:
    case Media::Phase::MieMurky: {
      const ForwardPeak peak = mie_peak(media.phase);
      return (1 + peak.height * raised((1 + cosine) / 2, peak.exponent)) / peak.mean();
    }
    case Media::Phase::Rayleigh: return 0.75 * (1 + square(cosine));
    case Media::Phase::HenyeyGreenstein: {
      const double g = eccentricity_of(media);
      const double spread = 1 + g * g - 2 * g * cosine;
      return (1 - g * g) / (spread * std::sqrt(spread));
    }
    case Media::Phase::Isotropic: break;
  }
  return 1;
}

/// POV-Ray's phase functions are this much brighter, and scenes are tuned to them.
SDL_KERNEL inline double povray_gain(Media::Phase kind) {
  switch (kind) {
    case Media::Phase::MieHazy: return 0.576655375 * mie_peak(kind).mean();
    case Media::Phase::MieMurky: return 0.495714547 * mie_peak(kind).mean();
    case Media::Phase::Rayleigh: return 0.799372013 / 0.75;
    default: return 1;
  }
}

/// Of all the media, as the classic integrator has it.
SDL_KERNEL inline float mean_phase(const MediaList& media, double cosine) {
  double sum = 0;
  for (const MediaList::Entry& entry : media.entries())
    sum += povray_gain(entry.media->phase) * phase(*entry.media, cosine);
  return static_cast<float>(sum) / static_cast<float>(media.entries().size());
}

}  // namespace sdl
