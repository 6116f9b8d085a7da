#include "geometry/solids/coincidence.h"

#include <algorithm>
#include <vector>

#include "geometry/solids/motion.h"

namespace sdl {
namespace {

template <class... Kinds>
bool is_any_of(const Shape& shape) {
  return ((shape.as<Kinds>() != nullptr) || ...);
}

/// How far a solid reaches in one odd direction: equal for equal surfaces, however each is written.
double reach_of(const Solid& solid) {
  constexpr Vec3 odd{0.5377, 0.6849, 0.4917};
  const Transform world_from_object = object_from_world_at(solid, 0).inverse();
  return farthest_along(solid.shape, world_from_object.normal_back(odd)) + dot(world_from_object.offset, odd);
}

}  // namespace

void mark_shapes_apart(std::span<Solid* const> shapes) {
  std::vector<std::pair<double, Solid*>> round;
  for (Solid* solid : shapes) {
    if (is_any_of<Box, Cone, Plane, Disc, Triangle>(solid->shape)) continue;
    // Any other shape may be round in parts.
    if (!is_any_of<Sphere, Torus>(solid->shape) || solid->motion != nullptr) return;
    round.emplace_back(reach_of(*solid), solid);
    if (!std::isfinite(round.back().first)) return;
  }
  std::sort(round.begin(), round.end());
  const auto is_close = [&](std::size_t low) {
    if (low >= round.size() - 1) return false;
    const auto& [reach, solid] = round[low];
    return round[low + 1].first - reach < 1e-8 * (solid->size + std::abs(reach));
  };
  for (std::size_t i = 0; i < round.size(); ++i)
    round[i].second->is_apart = !is_close(i) && (i == 0 || !is_close(i - 1));
}

}  // namespace sdl
