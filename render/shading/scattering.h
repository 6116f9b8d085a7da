#pragma once

#include "render/film/film.h"
#include "render/shading/boundary.h"
#include "render/shading/layers.h"
#include "render/shading/optics.h"
#include "render/shading/spectrum.h"

// The mirror and refracted rays that leave a surface, for rays from the camera and for photons alike.
namespace sdl {

/// The part of the spectrum that a ray stands for.
struct Wavelength {
  float position = 0;  ///< From ½ at violet to -½ at red, once `dispersed`.
  bool dispersed = false;

  /// For diffuse rays, whose light is averaged over all directions, so that parting its colours would not
  /// show.
  SDL_KERNEL static Wavelength middle() { return {0, true}; }

  bool operator==(const Wavelength&) const = default;
};

enum class Way : std::uint8_t { Straight, Refracted, Mirrored };

/// Rays that leave some hits in one way. A lane that has none has no weight.
template <int N>
struct Outgoing {
  Way way;
  const Packet<Vec3, N>& directions;
  const Packet<Pixel, N>& shares;
  const Packet<float, N>& weights;
  Wavelength wavelength;
  int band = -1;       ///< Where this very surface parts the colours.
  float exponent = 1;  ///< Of a reflection.
};

template <int N>
SDL_KERNEL void find_mirror_directions(const Surfaces<N>& surfaces, const Packet<Vec3, N>& normals,
                                       Packet<Vec3, N>& directions) {
  // POV-Ray lets the ray dip under a smoothed face. That shapes the look of glass, but only speckles metal.
  const Packet<Vec3, N>& limits = surfaces.solid.opaque ? surfaces.face_normals : surfaces.normals();
  compute(directions, surfaces.count, [&, &ways = surfaces.directions](int lane) {
    return reflection_direction(ways[lane], normals[lane], limits[lane]);
  });
}

/// Calls `emit(outgoing)` for each reflection. It must follow `transmit`, which may replace some.
template <int N, class Emit>
SDL_KERNEL [[gnu::noinline, gnu::flatten]] void reflect(const Surfaces<N>& surfaces, const Layers<N>& layers,
                                                        Wavelength wavelength, Emit emit) {
  for (const Branch<N>& branch : layers.reflections.all()) {
    Packet<Vec3, N> directions;
    Packet<Pixel, N> shares;
    Packet<float, N> weights;
    find_mirror_directions(surfaces, *branch.normals, directions);
    for_each_lane(surfaces.count, [&](int lane) {
      const float weight = branch.weights[lane];
      shares.set(lane, {branch.factors[lane], 0});
      weights.set(lane, sum_of_magnitudes(branch.factors[lane]) == 0 ? 0 : weight);
    });
    emit(Outgoing<N>{Way::Mirrored, directions, shares, weights, wavelength, -1, branch.exponent});
  }
}

/// The bands from `first` up to `last`, of however many a surface parts the colours into.
struct BandRange {
  int first = 0;
  int last = limits::dispersion_samples;
};

/// Calls `emit(outgoing)` for the rays that pass the surface, and for those that it turns back. `fades` are
/// what the interior before it has left of them.
template <int N, class Emit>
SDL_KERNEL [[gnu::noinline, gnu::flatten]] void transmit(const Surfaces<N>& surfaces, Layers<N>& layers,
                                                         const Boundary& boundary, Wavelength wavelength,
                                                         BandRange range, const Packet<Rgb, N>& fades,
                                                         Emit emit) {
  const LaneCount<N> count = surfaces.count;
  const bool parts_colors = boundary.disperses() && !wavelength.dispersed;
  if (!parts_colors) range = {-1, 0};
  for (const Branch<N>& branch : layers.transmissions.all()) {
    const Packet<Vec3, N>& normals = *branch.normals;
    for (int band = range.first; band < std::min(range.last, boundary.bands); ++band) {
      Pixel part{Rgb(1), 1};
      if (parts_colors) {
        const Band slice = spectral_band(band, boundary.bands);
        wavelength = {slice.position, true};
        part = Pixel{slice.hue, 1} / static_cast<float>(boundary.bands);
      }
      Packet<Pixel, N> shares;
      compute(shares, count, [&, part](int lane) {
        return Pixel{branch.factors[lane] * fades[lane], grey(fades[lane]) * branch.clear_shares[lane]} *
               part;
      });
      if (!boundary.bends()) {
        emit(Outgoing<N>{Way::Straight, surfaces.directions, shares, branch.weights, wavelength});
        continue;
      }
      Packet<Vec3, N> directions;
      Packet<float, N> passing;
      Packet<float, N> trapped;
      for_each_lane(
          count, [&, &ways = surfaces.directions, ratio = boundary.ratio_at(wavelength.position)](int lane) {
            const Refraction bent = refraction(ways[lane], normals[lane], ratio);
            const float weight = branch.weights[lane];
            directions.set(lane, bent.direction);
            passing.set(lane, bent.passes ? weight : 0);
            trapped.set(lane, bent.passes ? 0 : weight);
          });
      emit(Outgoing<N>{Way::Refracted, directions, shares, passing, wavelength, band});

      const auto turned_back = Lanes<N>::where(count, [&](int lane) { return trapped[lane] > 0; });
      if (turned_back.empty()) continue;
      for (const int lane : turned_back) {
        // The mirror ray comes at full strength, in place of the ordinary reflection about the same normal.
        shares.set(lane,
                   {parts_colors ? shares.colors[lane] : branch.total_reflections[lane] * fades[lane], 0});
        for (Branch<N>& ordinary : layers.reflections.all()) {
          if (!parts_colors && (*ordinary.normals)[lane] == normals[lane]) ordinary.factors.set(lane, Rgb(0));
        }
      }
      find_mirror_directions(surfaces, normals, directions);
      emit(Outgoing<N>{Way::Mirrored, directions, shares, trapped, wavelength, band});
    }
  }
}

}  // namespace sdl
