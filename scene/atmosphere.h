#pragma once

#include <span>

#include "core/noise/noise.h"
#include "material/interior.h"

namespace sdl {

struct Fog {
  Color color;
  double distance = 0;
  bool hugs_ground = false;
  Vec3 up{0, 1, 0};
  double offset = 0;
  double altitude = 0;
  Vec3 turbulence_scale{0};
  Turbulence turbulence;
  double turbulence_depth = 0.5;
};

struct Rainbow {
  Vec3 direction{0};  ///< Unit, like `up`.
  Vec3 up{0, 1, 0};
  double angle_degrees = 0;
  double width_degrees = 0;
  double distance = 1e7;
  double jitter = 0;
  double arc_degrees = 360;
  double falloff_degrees = 360;
  Pigment colors;  ///< Its colour map, laid along x from 0 to 1.
};

struct SkySphere {
  std::span<const Pigment> pigments;  ///< The bottom one first.
  Rgb emission{1};
  Transform world_from_sky;
  bool no_image = false;
};

struct Background {
  /// Transparent black unless the scene says otherwise.
  Color color{Rgb(0), 0, 1};
  bool no_image = false;
};

/// What lies between and behind the objects.
struct Atmosphere {
  Color background = Background{}.color;
  /// In a picture with alpha, a clear background still shines in full on all but the camera's rays.
  bool is_cut_out = false;
  bool hides_sky = false;  ///< And the background, from rays that come straight from the camera.
  std::span<const Pigment> sky;
  Rgb sky_emission{1};
  Transform sky_from_world;
  std::span<const Fog> fogs;
  std::span<const Rainbow> rainbows;
  std::span<const Media> media;
};

}  // namespace sdl
