#pragma once

#include "core/lattice.h"
#include "core/limits.h"
#include "material/patterns/context.h"

namespace sdl {

/// Rings that spread from fixed points on the unit sphere: `ripples`, and `waves`, whose sources each have
/// a frequency of their own.
class Ripples {
 public:
  static Ripples alike();
  static Ripples varied();

  SDL_KERNEL double value(const Vec3& p, const PatternContext& context) const {
    return 0.5 + height_ * mean(p, context.settings, [](double swing, const Vec3&, double) { return swing; });
  }

  SDL_KERNEL Vec3 tilt(const Vec3& p, const PatternContext& context) const {
    return mean(p, context.settings,
                [](double swing, const Vec3& away, double distance) { return swing / distance * away; });
  }

 private:
  struct Source {
    Vec3 centre;
    double frequency;
    double amplitude;
  };
  using Sources = std::array<Source, limits::waves>;

  Ripples(const Sources& sources, double height) : sources_(&sources), height_(height) {}
  static Sources make_sources(bool varied);

  template <class Term>
  SDL_KERNEL auto mean(const Vec3& p, const PatternSettings& settings, Term term) const
      -> decltype(term(0, p, 0)) {
    const int count = std::clamp(settings.scene_noise->wave_count, 1, limits::waves);
    decltype(term(0, p, 0)) sum(0);
    for (const Source& source : std::span(sources_->data(), count)) {
      const Vec3 away = p - source.centre;
      const double distance = away == Vec3(0) ? 1 : length(away);
      const double swing = sine_of_turns(settings.frequency * source.frequency * distance + settings.phase);
      sum += term(source.amplitude * swing, away, distance);
    }
    return sum * (1.0 / count);
  }

  const Sources* sources_;
  double height_;
};

inline Ripples::Sources Ripples::make_sources(bool varied) {
  Sources sources;
  Draws draws(3734115329);
  double x = 0;
  for (Source& source : sources) {
    const double frequency = varied ? 0.01 + draws.next() / 32767.0 : 1;
    source = {unit_or(vector_noise({x++, 0, 0}), Vec3(0)), frequency, 1 / frequency};
  }
  return sources;
}

inline Ripples Ripples::alike() {
  static const Sources sources = make_sources(false);
  return {sources, 0.5};
}

inline Ripples Ripples::varied() {
  static const Sources sources = make_sources(true);
  return {sources, 0.2};
}

}  // namespace sdl
