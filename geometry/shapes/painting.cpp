#include "geometry/shapes/painting.h"

#include "geometry/shapes/point_cloud.h"

namespace sdl {
namespace {

template <class Value>
SDL_KERNEL Value blended_at(const CornerValues<Value>& list, const Hit& hit) {
  // As differences, so that equal corners give exactly their value.
  const Value& first = list.at(hit.part, 0);
  return first + static_cast<float>(hit.local.x) * (list.at(hit.part, 1) - first) +
         static_cast<float>(hit.local.y) * (list.at(hit.part, 2) - first);
}

}  // namespace

SDL_KERNEL PaintPoint Painting::at(const Hit& hit) const {
  PaintPoint point;
  const bool is_of_points = colors.indices.empty() && !colors.values.empty();
  if (is_of_points || colors.covers(hit.part)) {
    point = {.paint = &paints.back(),
             .tint = is_of_points ? colors.values[hit.part] : blended_at(colors, hit),
             .is_tinted = true};
    for (int i = 0; i < 3; ++i) point.tint[i] = working_gamma.from_linear(point.tint[i]);
  }
  if (hit.part < face_paints.size() && face_paints[hit.part] < paints.size())
    point.paint = &paints[face_paints[hit.part]];
  for (int set = 0; set < model_uv_sets; ++set) {
    if (uvs[set].covers(hit.part)) point.uvs[set] = blended_at(uvs[set], hit);
  }
  return point;
}

SDL_KERNEL Vec3 Painting::tilted(const Vec3& normal, const CornerValues<Vec3f>& positions,
                                 const Hit& hit) const {
  if (hit.part >= face_paints.size() || face_paints[hit.part] >= paints.size()) return Vec3(0);
  const Paint& paint = paints[face_paints[hit.part]];
  const ModelMap* const map = paint.relief();
  if (map == nullptr || !uvs[map->uv_set].covers(hit.part)) return Vec3(0);
  const Vec3 out = unit_or(normal, Vec3(0));
  Vec3 right;
  Vec3 up;
  if (tangents.covers(hit.part)) {
    const glm::vec4 tangent = blended_at(tangents, hit);
    right = Vec3(tangent);
    up = cross(out, right) * double{tangent.w};
  } else {
    const auto edge = [&](int corner) {
      return Vec3(positions.at(hit.part, corner) - positions.at(hit.part, 0));
    };
    const auto uv = [&](int corner) { return map->moved(uvs[map->uv_set].at(hit.part, corner)); };
    const Vec2 first = uv(1) - uv(0);
    const Vec2 second = uv(2) - uv(0);
    const double area = first.x * second.y - first.y * second.x;
    right = (edge(1) * second.y - edge(2) * first.y) * area;
    up = (edge(2) * first.x - edge(1) * second.x) * area;
  }
  right = unit_or(right - out * dot(out, right), Vec3(0));
  const Vec3 across = cross(out, right);
  return Frame{right, dot(across, up) < 0 ? -across : across, out}.to_world(paint.tilted_normal(at(hit)));
}

SDL_KERNEL const Painting* painting_of(const Shape& shape) {
  if (const Mesh* const mesh = shape.as<Mesh>()) return mesh->painting;
  const auto* const cloud = shape.as<PointCloud>();
  return cloud != nullptr ? cloud->painting : nullptr;
}

}  // namespace sdl
