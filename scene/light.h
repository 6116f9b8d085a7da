#pragma once

#include "core/activity.h"
#include "core/color.h"
#include "core/math/transform.h"

namespace sdl {

struct Aggregate;

/// A choice that a scene may leave to its default.
enum class Choice : std::uint8_t { Unset, On, Off };

/// For a choice that a light and an object make together: one must ask for it, and neither refuse.
SDL_KERNEL inline bool both_allow(Choice a, Choice b) {
  return a != Choice::Off && b != Choice::Off && (a == Choice::On || b == Choice::On);
}

/// A grid of points that stands in for a light's position when shadows are worked out.
struct LightArea {
  Vec3 first_axis{0};
  Vec3 second_axis{0};
  int first_count = 0;  ///< 0 for a light that has no area.
  int second_count = 0;
  int adaptive = 100;
  bool jitter = false;
  bool circular = false;
  bool orient = false;
  bool illuminates = false;  ///< `area_illumination`.

  SDL_KERNEL bool present() const { return first_count > 0; }
};

struct Light {
  enum class Kind : std::uint8_t { Point, Spot, Cylinder, Shadowless };

  Kind kind = Kind::Point;
  bool parallel = false;
  Rgb color{1};
  Vec3 position{0};
  Vec3 target{0, 0, 1};
  Vec3 axis{0, 0, 1};  ///< Unit, toward the target.
  /// For a spotlight, the cosines of the angles; for a cylinder, distances from the axis.
  double radius = 0;
  double falloff = 0;
  double tightness = 0;
  double fade_distance = 0;
  double fade_power = 0;
  bool may_fade_by_power_alone = false;  ///< Without a `fade_distance`.
  LightArea area;
  bool media_interaction = true;
  bool media_attenuation = false;
  const Aggregate* projected_through = nullptr;
  Choice photon_reflection = Choice::Unset;
  Choice photon_refraction = Choice::Unset;
  bool photon_area = false;
  SiteNumber site = 0;

  Light transformed(const Transform& transform) const {
    Light moved = *this;
    moved.position = transform.point(position);
    moved.target = transform.point(target);
    moved.axis = unit_or(moved.target - moved.position, {0, 0, 1});
    moved.area.first_axis = transform.direction(area.first_axis);
    moved.area.second_axis = transform.direction(area.second_axis);
    return moved;
  }
};

}  // namespace sdl
