#pragma once

#include "geometry/casting/box_sweep.h"
#include "render/shading/context.h"
#include "render/shading/light_rays.h"
#include "render/shading/surfaces.h"

namespace sdl {

/// A point that asks for light.
struct Receiver {
  Vec3 point;
  double time;
  Departure from;
  bool collects_photons = false;
  /// One of many whose light is averaged, so that a single random sample of an area light or of a medium will
  /// do.
  bool rough = false;
  PatchShadows* patch = nullptr;  ///< One that holds the point, if any.
};

/// Points that ask for light, on surfaces or in one medium.
template <int N>
struct Receivers {
  LaneCount<N> count;
  const Packet<Vec3, N>& points;
  const Packet<double, N>& times;
  const Packet<double, N>& clearances;
  Packet<std::uint64_t, N>& randoms;  ///< The states of the numbers that they draw.
  const Volumes& volumes;
  const Solid* solid;         ///< The one that they are all on, if there is one.
  const Surfaces<N>* convex;  ///< Given if they are on convex solids.
  bool collects_photons;
  bool rough;
  PatchShadows* patch;  ///< One that holds the points. Only a single point may have none.

  SDL_KERNEL Receiver operator[](int lane) const {
    const Departure from =
        convex != nullptr ? convex->departure(lane, volumes) : Departure{&volumes, solid, clearances[lane]};
    return {points[lane], times[lane], from, collects_photons, rough, patch};
  }
};

/// Shadow rays pass over more at each end than others do, so that lights may sit on surfaces.
SDL_CONSTANT double widest_shadow_clearance = 1e-3;

SDL_KERNEL inline double shadow_ray_start(double clearance) {
  const double widened = 1000 * clearance;
  return std::max(clearance, widened < widest_shadow_clearance ? widened : widest_shadow_clearance);
}

SDL_KERNEL inline double shadow_ray_end(double distance) {
  const double margin = 1e-3 * distance;
  return distance - (margin < widest_shadow_clearance ? margin : widest_shadow_clearance);
}

/// One that clear surfaces have dimmed below this is dropped.
SDL_CONSTANT float faintest_shadow_ray = 1e-6F;

/// Follows a shadow ray through clear surfaces, of which `end` is the first, if any. Multiplies what
/// `share(ray, length, end, volumes)` gives for each stretch, with the surface that ends it.
/// `next_hit(ray, range, solid)` finds the one after a solid.
template <class Share, class NextHit>
SDL_KERNEL Rgb along_stretches(const ShadingContext& context, Ray ray, double distance, Hit end,
                               const Volumes& first_volumes, Share share, NextHit next_hit) {
  if (!end) return share(ray, distance, end, first_volumes);
  Volumes volumes = first_volumes;
  Rgb through(1);
  while (!context.stopped()) {
    through *= share(ray, end ? end.t : distance, end, volumes);
    if (!end) return through;
    if (sum_of_magnitudes(through) < faintest_shadow_ray) break;
    volumes.toggle(end.solid->appearance->volume);
    ray.origin = ray.at(end.t);
    distance -= end.t;
    end = next_hit(ray, Interval{clearance(*end.solid, ray.origin, end.t), distance}, end.solid);
  }
  return Rgb(0);
}

/// `color` is the light's at the receiver if nothing were in the way. Returns what is left of it.
SDL_LARGE_KERNEL Rgb shadowed(ShadingContext& context, const Light& light, const Receiver& receiver,
                              const LightRay& ray, const Rgb& color);

/// For a light, or point `number` of one, that one ray within `sweep` to each receiver settles. It dims
/// `colors`.
void cast_together(ShadingContext& context, const Light& light, const Receivers<packet_size>& receivers,
                   const LightRays<packet_size>& ways, const BoxSweep& sweep, Packet<Rgb>& colors,
                   int number = 0);
/// One of those rays.
Rgb transmission_to(ShadingContext& context, const Light& light, const Receiver& receiver,
                    const LightRay& ray, int number);

/// As `shadowed`, for each lane of `colors` that is not black.
template <int N>
SDL_KERNEL void cast_shadows(ShadingContext& context, const Light& light, const Receivers<N>& receivers,
                             const LightRays<N>& rays, Packet<Rgb, N>& colors);

}  // namespace sdl
