#include "render/classic/media/beams.h"

#include "core/math/roots.h"

namespace sdl::classic {
namespace {

/// The stretch of the ray within a light's cone or cylinder.
SDL_KERNEL Interval in_beam(const Light& light, const Ray& ray, double distance) {
  const bool is_cone = light.kind == Light::Kind::Spot && light.falloff > 0 && light.radius > 0;
  if (!is_cone && light.kind != Light::Kind::Cylinder) return {0, distance};
  const Vec3 origin = ray.origin - light.position;
  const double height = dot(origin, light.axis);
  const double climb = dot(ray.direction, light.axis);
  // Inside is where weight·|p|² - height² < limit, in front of the light.
  const double weight = is_cone ? square(std::min(light.falloff, light.radius)) : 1;
  const double limit = is_cone ? 0 : square(light.falloff);
  double cuts[5] = {0};
  int count =
      1 + solve_quadratic(weight - square(climb), weight * dot(origin, ray.direction) - height * climb,
                          weight * length_squared(origin) - square(height) - limit, cuts + 1);
  if (count == 1 && weight * length_squared(origin) - square(height) >= limit) return {infinity, -infinity};
  if (climb != 0) cuts[count++] = -height / climb;
  cuts[count++] = distance;
  for (double& cut : cuts) cut = std::clamp(cut, 0.0, distance);
  for (int i = 1; i < count; ++i) {
    for (int j = i; j > 0 && cuts[j] < cuts[j - 1]; --j) std::swap(cuts[j], cuts[j - 1]);
  }
  Interval inside{infinity, -infinity};
  for (int i = 1; i < count; ++i) {
    const Vec3 p = origin + 0.5 * (cuts[i - 1] + cuts[i]) * ray.direction;
    const double level = dot(p, light.axis);
    if (cuts[i] > cuts[i - 1] && level > 0 && weight * length_squared(p) - square(level) < limit) {
      inside = {std::min(inside.from, cuts[i - 1]), cuts[i]};
    }
  }
  return inside;
}

}  // namespace

SDL_KERNEL BeamCuts::BeamCuts(std::span<const Light> lights, const Ray& ray, double distance, int intervals) {
  Interval beams[most_beams];
  int beam_count = 0;
  for (std::size_t index = 0; index < lights.size(); ++index) {
    if (!lights_media(lights[index])) continue;
    const Interval beam = in_beam(lights[index], ray, distance);
    if (beam.empty()) continue;
    lights_met |= bit_of_light(index);
    // Once the list is full, the last beam takes in all further lights.
    Interval& last = beams[most_beams - 1];
    if (beam_count < most_beams) {
      beams[beam_count++] = beam;
    } else {
      last = {std::min(last.from, beam.from), std::max(last.to, beam.to)};
    }
  }

  bool is_lit[capacity];
  double lit_length = 0;
  for (double from = 0; from < distance && count < capacity; from = stretches[count++].end) {
    double lit_to = from;
    double next_beam = distance;
    for (bool grew = true; grew;) {
      grew = false;
      for (const Interval& beam : std::span(beams, beam_count)) {
        if (beam.to <= lit_to) continue;
        if (beam.from <= lit_to) {
          lit_to = beam.to;
          grew = lit_to < distance;
        } else {
          next_beam = std::min(next_beam, beam.from);
        }
      }
    }
    is_lit[count] = lit_to > from;
    lit_length += lit_to - from;
    stretches[count].end = is_lit[count] ? lit_to : next_beam;
  }
  const int spare = std::max(0, intervals - count);
  for (int i = 0; i < count; ++i) {
    const double length = stretches[i].end - (i > 0 ? stretches[i - 1].end : 0);
    const double share = is_lit[i] ? length / lit_length : lit_length == 0 ? 1 : 0;
    stretches[i].intervals = 1 + static_cast<int>(share * spare + 1e-6);
  }
}

}  // namespace sdl::classic
