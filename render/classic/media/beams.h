#pragma once

#include <span>

#include "scene/light.h"

namespace sdl::classic {

SDL_KERNEL inline bool lights_media(const Light& light) {
  return light.media_interaction && light.kind != Light::Kind::Shadowless;
}

/// A bit for a light, by its index. The last stands for all further ones.
SDL_KERNEL inline std::uint64_t bit_of_light(std::size_t index) {
  return std::uint64_t{1} << (index < 63 ? index : 63);
}

/// A ray through media, cut where it enters and leaves the lights' beams.
struct BeamCuts {
  static constexpr int most_beams = 32;
  static constexpr int capacity = 2 * most_beams + 1;

  struct Stretch {
    double end;
    int intervals;  ///< Of equal length, each sampled on its own.
  };

  /// `intervals` are shared out among the lit stretches.
  SDL_LARGE_KERNEL BeamCuts(std::span<const Light> lights, const Ray& ray, double distance, int intervals);

  Stretch stretches[capacity];
  int count = 0;
  std::uint64_t lights_met = 0;
};

}  // namespace sdl::classic
