#pragma once

#include "core/limits.h"
#include "core/noise/lattice.h"
#include "material/patterns/context.h"

namespace sdl {

/// Rings that spread from fixed points on the unit sphere: `ripples`, and `waves`, whose sources each have
/// a frequency of their own.
class Ripples {
 public:
  static Ripples alike();
  static Ripples varied();

  template <int N>
  SDL_KERNEL void values(const Packet<Vec3, N>& points, Count<N> count, const PatternSettings& settings,
                         Packet<double, N>& results) const {
    find_means(points, count, settings, lift, results);
    compute(results, count, [&, height = height_](int lane) { return 0.5 + height * results[lane]; });
  }

  template <int N>
  SDL_KERNEL void tilts(const Packet<Vec3, N>& points, Count<N> count, const PatternSettings& settings,
                        Packet<Vec3, N>& results) const {
    find_means(points, count, settings, lean, results);
  }

  /// For the copy on a GPU.
  void for_each_member(auto&& visit) const { visit(sources_); }

 private:
  struct Source {
    Vec3 centre;
    double frequency;
    double amplitude;
  };
  using Sources = std::array<Source, limits::waves>;

  Ripples(const Sources& sources, double height) : sources_(&sources), height_(height) {}
  static Sources make_sources(bool varied);

  static constexpr auto lift = [](double swing, const Vec3&, double) { return swing; };
  static constexpr auto lean = [](double swing, const Vec3& away, double distance) {
    return swing / distance * away;
  };

  SDL_KERNEL std::span<const Source> sources(const PatternSettings& settings) const {
    return std::span(*sources_).first(std::clamp(settings.scene_noise->wave_count, 1, int{limits::waves}));
  }

  template <class Term>
  SDL_KERNEL static auto term_at(const Source& source, const Vec3& p, const PatternSettings& settings,
                                 Term term) {
    const Vec3 away = p - source.centre;
    const double distance = length_squared(away) == 0 ? 1 : length(away);
    const double swing = sine_of_turns(settings.frequency * source.frequency * distance + settings.phase);
    return term(source.amplitude * swing, away, distance);
  }

  template <int N, class Term, class T>
  SDL_KERNEL void find_means(const Packet<Vec3, N>& points, Count<N> count, const PatternSettings& shared,
                             Term term, Packet<T, N>& sums) const {
    Uniform<PatternSettings, N> settings = shared;
    fill(sums, count, T(0));
    for (const Source& source : sources(settings))
      compute(sums, count,
              [&, source](int lane) { return sums[lane] + term_at(source, points[lane], settings, term); });
    compute(sums, count,
            [&, share = 1.0 / sources(settings).size()](int lane) { return sums[lane] * share; });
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
