#pragma once

#include "core/color.h"

namespace sdl {

struct Principled;

struct Reflection {
  Rgb min{0};
  Rgb max{0};
  float falloff = 1;
  float exponent = 1;  ///< As written; the reflected colour is raised to its reciprocal.
  float metallic = 0;
  float fuzz = 0;
  bool fresnel = false;
  bool has_one_color = false;  ///< As written.

  SDL_KERNEL bool any() const { return !is_black(max) || !is_black(min); }
};

struct Iridescence {
  float amount = 0;
  float thickness = 0;
  float turbulence = 0;
};

/// `albedo` is already worked into the amounts.
struct Finish {
  const Principled* principled = nullptr;  ///< Set by `make_principled`, in material/principled.h.
  Rgb ambient{0.1F};
  Rgb emission{0};
  float diffuse = 0.6F;
  float diffuse_back = 0;
  float diffuse_albedo = 0.6F;  ///< `diffuse` as written.
  float brilliance = 1;
  float phong = 0;
  float phong_size = 40;
  float specular = 0;
  float roughness = 0.05F;
  float metallic = 0;
  float crand = 0;
  float fresnel = 0;  ///< How far highlights and the body follow Fresnel's law.
  Reflection reflection;
  Iridescence irid;
  Rgb translucency{0};
  bool subsurface = false;
  bool conserve_energy = false;
  bool use_alpha = false;   ///< Highlights and reflection fade with the pigment.
  bool is_default = false;  ///< The scene has not chosen it, so it gives way to a model file's.

  /// Old scenes put these here, not in `interior`; negative when not written.
  float ior = -1;
  float caustics = -1;
  float refraction = -1;
};

}  // namespace sdl
