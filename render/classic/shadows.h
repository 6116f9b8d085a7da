#pragma once

#include "render/classic/context.h"
#include "render/light_rays.h"

namespace sdl::classic {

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

/// Shadow rays pass over more at each end than others do, so that lights may sit on surfaces.
inline constexpr double widest_shadow_clearance = 1e-3;

SDL_KERNEL inline double shadow_ray_start(double clearance) {
  const double widened = 1000 * clearance;
  return std::max(clearance, widened < widest_shadow_clearance ? widened : widest_shadow_clearance);
}

SDL_KERNEL inline double shadow_ray_end(double distance) {
  const double margin = 1e-3 * distance;
  return distance - (margin < widest_shadow_clearance ? margin : widest_shadow_clearance);
}

/// `color` is the light's at the receiver if nothing were in the way. Returns what is left of it.
SDL_KERNEL Rgb shadowed(Context& context, const Light& light, const Receiver& receiver, const LightRay& ray,
                        const Rgb& color);

}  // namespace sdl::classic
