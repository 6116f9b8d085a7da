#pragma once

#include <span>

#include "core/math/box.h"
#include "core/math/transform.h"

namespace sdl {

struct Function;
struct Normal;
struct Pigment;
struct MeshCamera;

struct Lens {
  double aperture = 0;
  double focal_distance = 0;
  int least_samples = 0;
  int most_samples = 0;
  double confidence = 0.9;
  double variance = 1.0 / 10000;
  const Pigment* bokeh = nullptr;

  SDL_KERNEL bool blurs() const { return aperture != 0 && most_samples > 0; }
};

/// A `user_defined` camera's location or direction, as functions of the place in the picture.
struct CameraFunctions {
  const Function* terms[3];
  Transform world_from_camera;
};

struct Camera {
  enum class Projection : std::uint8_t {
    Perspective,
    Orthographic,
    Fisheye,
    UltraWideAngle,
    Omnimax,
    Panoramic,
    Spherical,
    CylinderVertical,
    CylinderHorizontal,
    CylinderVerticalSliding,
    CylinderHorizontalSliding,
    Mesh,
    UserDefined,
  };

  Projection projection = Projection::Perspective;
  Vec3 location{0};
  Vec3 direction{0, 0, 1};
  Vec3 right{1.33, 0, 0};
  Vec3 up{0, 1, 0};
  double angle_degrees = 90;
  double vertical_angle_degrees = 180;
  const Normal* normal = nullptr;
  Lens lens;
  Interval shutter{0, 0};
  const MeshCamera* mesh = nullptr;
  bool smooth_mesh = false;
  const CameraFunctions* locations = nullptr;  ///< These two replace the plain vectors.
  const CameraFunctions* directions = nullptr;

  /// Whether every ray starts at `location`.
  SDL_KERNEL bool has_one_origin() const {
    return !lens.blurs() && projection != Projection::Orthographic &&
           projection < Projection::CylinderVerticalSliding;
  }

  /// Holds the origin of every ray.
  Box3 origins() const {
    if (projection == Projection::Mesh || locations != nullptr) return Box3::everything();
    if (has_one_origin()) return {location, location};
    return Box3::around(location, abs(right) + abs(up) + std::abs(lens.aperture));
  }
};

}  // namespace sdl
