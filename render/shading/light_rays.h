#pragma once

#include "core/packet.h"
#include "scene/light.h"

namespace sdl {

/// The way from a point to a light.
struct LightRay {
  Vec3 direction;
  double distance;  ///< Negative behind a parallel light.
};

/// `offset` moves the light, for a point of its area.
SDL_KERNEL inline LightRay ray_to_light(const Light& light, const Vec3& point, const Vec3& offset = Vec3(0)) {
  const Vec3 way = light.position + offset - point;
  if (!light.parallel) {
    // The division need not wait for the root.
    const double squared = length_squared(way);
    const double distance = std::sqrt(squared);
    return {pick(squared > 1e-300, way * (1 / squared) * distance, Vec3(0, 1, 0)), distance};
  }
  // The points of a parallel light's area shine toward its target.
  const Vec3 direction = offset == Vec3(0) ? -light.axis : normalize(light.position + offset - light.target);
  return {direction, dot(way, direction)};
}

SDL_LARGE_KERNEL float beam_share(const Light& light, const Vec3& point, const LightRay& ray);
SDL_LARGE_KERNEL float fade_share(const Light& light, double distance);

SDL_KERNEL inline bool has_beam(const Light& light) {
  return light.kind == Light::Kind::Spot || light.kind == Light::Kind::Cylinder;
}

/// The share of a light's colour that its beam and its fading leave at a point.
SDL_KERNEL inline float light_reach(const Light& light, const Vec3& point, const LightRay& ray) {
  const float share = has_beam(light) ? beam_share(light, point, ray) : 1;
  return light.fade_power > 0 && share > 0 ? share * fade_share(light, ray.distance) : share;
}

template <int N>
struct LightRays;

/// Multiplies by `light_reach`.
void dim_reaches(const Light& light, const Packet<Vec3>& points, const LightRays<packet_size>& rays,
                 int count, Packet<float>& reaches);

/// A `LightRay` for each lane.
template <int N>
struct LightRays {
  Packet<Vec3, N> directions;
  Packet<double, N> distances;

  SDL_KERNEL LightRay operator[](int lane) const { return {directions[lane], distances[lane]}; }
  SDL_KERNEL void set(int lane, const LightRay& ray) {
    directions.set(lane, ray.direction), distances.set(lane, ray.distance);
  }

  SDL_KERNEL void aim(const Light& light, const Packet<Vec3, N>& points, Count<N> count) {
    const auto aim_at = [&](Uniform<Light, N> own) {
      for_each_lane(count, [&](int lane) { set(lane, ray_to_light(own, points[lane])); });
    };
    if (N == 1) return aim_at(light);
    // Each form gets a loop of its own.
    light.parallel ? aim_at({.parallel = true, .position = light.position, .axis = light.axis})
                   : aim_at({.position = light.position});
  }

  /// False if the light reaches no point.
  SDL_KERNEL bool find_reaches(const Light& light, const Packet<Vec3, N>& points, Count<N> count,
                               Packet<float, N>& reaches) const {
    fill(reaches, count, 1);
    if (!has_beam(light) && !(light.fade_power > 0)) return true;
    if constexpr (N == 1) {
      reaches.set(0, light_reach(light, points[0], (*this)[0]));
    } else {
      dim_reaches(light, points, *this, count, reaches);
    }
    return count_lanes(count, [&](int lane) { return reaches[lane] != 0; }) > 0;
  }
};

/// A light's area as one point sees it.
class AreaView {
 public:
  SDL_KERNEL AreaView(const LightArea& area, const Vec3& toward_light);

  /// The offset of grid point (i, j), which may be fractional.
  SDL_KERNEL Vec3 offset(const Vec2& index) const {
    return circular_ ? offset_in<true>(index) : offset_in<false>(index);
  }

  void find_offsets(const Packet<Vec2>& indexes, int count, Packet<Vec3>& offsets) const {
    circular_ ? compute(offsets, count, [&](int lane) { return offset_in<true>(indexes[lane]); })
              : compute(offsets, count, [&](int lane) { return offset_in<false>(indexes[lane]); });
  }

  /// The same with axes that differ from lane to lane.
  void find_offsets(const Packet<Vec2>& indexes, const Packet<Vec3>& firsts, const Packet<Vec3>& seconds,
                    int count, Packet<Vec3>& offsets) const {
    const auto along = [&](const Vec2& place, int lane) {
      return place.x * firsts[lane] + place.y * seconds[lane];
    };
    circular_
        ? compute(offsets, count,
                  [&, view = *this](int lane) { return along(view.place_in<true>(indexes[lane]), lane); })
        : compute(offsets, count,
                  [&, view = *this](int lane) { return along(view.place_in<false>(indexes[lane]), lane); });
  }

  SDL_KERNEL const Vec3& first_axis() const { return first_axis_; }
  SDL_KERNEL const Vec3& second_axis() const { return second_axis_; }

  /// Half the sides of a parallelogram that holds every offset, with or without jitter.
  SDL_KERNEL Vec3 first_reach() const { return first_axis_ * (half_.x + margin_.x); }
  SDL_KERNEL Vec3 second_reach() const { return second_axis_ * (half_.y + margin_.y); }

 private:
  template <bool Circle>
  SDL_KERNEL Vec2 place_in(const Vec2& index) const {
    Vec2 place = index * step_ - half_;
    if constexpr (Circle) {
      place += 0.001;
      place *= std::max(std::abs(place.x), std::abs(place.y)) / length(place);
    }
    return place;
  }

  template <bool Circle>
  SDL_KERNEL Vec3 offset_in(const Vec2& index) const {
    const Vec2 place = place_in<Circle>(index);
    return place.x * first_axis_ + place.y * second_axis_;
  }

  Vec3 first_axis_;
  Vec3 second_axis_;
  Vec2 step_;
  Vec2 half_;
  Vec2 margin_;
  bool circular_;
};

}  // namespace sdl
