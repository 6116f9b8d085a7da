#include "geometry/solids/motion.h"

namespace sdl {

SDL_KERNEL Transform Motion::at(double time) const {
  Transform pose;
  for (const Motion* step = this; step != nullptr; step = step->outer) {
    pose = step->world_from_local * step->movement.at(time) * step->local_from_world * pose;
  }
  return pose;
}

Box3 Motion::sweep(const Box3& at_rest, Interval shutter) const {
  if (at_rest.empty()) return at_rest;
  if (!at_rest.finite()) return Box3::everything();
  double degrees = 0;
  int depth = 0;
  for (const Motion* step = this; step != nullptr; step = step->outer, ++depth) {
    degrees += dot(abs(step->movement.rotation_degrees), Vec3(1)) * (shutter.to - shutter.from);
  }
  // Without turns or nesting, points travel in straight lines and the two ends say everything.
  const bool straight = degrees == 0 && depth == 1;
  const int steps = straight ? 1 : static_cast<int>(std::clamp(degrees / 3, 32.0, 100'000.0));

  Box3 swept;
  double longest_stride = 0;
  Transform previous = at(shutter.from);
  for (int i = 0; i <= steps; ++i) {
    const Transform pose = at(glm::mix(shutter.from, shutter.to, static_cast<double>(i) / steps));
    swept.add(pose.box(at_rest));
    const Transform change{pose.x - previous.x, pose.y - previous.y, pose.z - previous.z,
                           pose.offset - previous.offset};
    const Box3 strides = change.box(at_rest);
    longest_stride = std::max(longest_stride, length(glm::max(abs(strides.min), abs(strides.max))));
    previous = pose;
  }
  return straight ? swept : swept.padded(longest_stride);
}

}  // namespace sdl
