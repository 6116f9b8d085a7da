#include "preview/editor/pivot.h"

#include "scene/contents.h"

namespace sdl::preview {
namespace {

/// How far ahead the picture shows things, in rising order. Floors, walls and skies are left out.
std::vector<double> subject_depths(const Stage& stage, const Viewpoint& viewpoint, const Ray& axis) {
  constexpr int side = 15;
  std::vector<double> depths;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const std::optional<Ray> ray =
          viewpoint.ray_through((Vec2(column, row) + 0.5) / double{side}, stage.reading().picture_size());
      const Hit hit = ray ? stage.trace(*ray) : Hit{};
      if (!hit || hit.solid->endless || hit.solid->size > 1.5 * hit.t) continue;
      const double depth = dot(ray->at(hit.t) - axis.origin, axis.direction);
      if (depth > 0) depths.push_back(depth);
    }
  }
  std::sort(depths.begin(), depths.end());
  return depths;
}

}  // namespace

Viewpoint first_viewpoint(const Stage& stage) {
  const std::vector<Provenance::WrittenCamera>& cameras = stage.reading().provenance().cameras;
  const DeclaredCamera written =
      cameras.empty() ? DeclaredCamera{*stage.reading().scene().contents->camera} : cameras.back().value;
  const Ray axis{written.camera.location, normalize(written.camera.direction)};
  const std::vector<double> depths = subject_depths(stage, Viewpoint(written, 1), axis);

  const Vec3 to_target = written.target.value_or(axis.origin) - axis.origin;
  const double target = dot(to_target, axis.direction);
  // Some scenes give `look_at` only as a direction, and then move the camera far from it.
  const bool is_subject = length(cross(to_target, axis.direction)) < 1e-6 * target &&
                          (depths.empty() || (target > depths.front() / 2 && target < 2 * depths.back()));
  for (const double distance :
       {is_subject ? target : 0, depths.empty() ? 0 : depths[depths.size() / 2], stage.trace(axis).t,
        dot(stage.bounds().centre() - axis.origin, axis.direction)}) {
    if (distance > 0 && distance < infinity) return {written, distance};
  }
  return {written, 1};
}

}  // namespace sdl::preview
