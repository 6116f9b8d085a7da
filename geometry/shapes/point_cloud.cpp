#include "geometry/shapes/point_cloud.h"

#include "core/memory/arena.h"
#include "geometry/bvh/traverse.h"
#include "geometry/shapes/painting.h"
#include "geometry/shapes/sphere.h"

namespace sdl {

PointCloud PointCloud::of(Arena& arena, std::span<const Vec3> points, double radius) {
  Box3 box;
  std::vector<std::uint32_t> kept;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (!is_finite(Vec3(Vec3f(points[i])))) continue;
    box.add(points[i]);
    kept.push_back(i);
  }
  const Vec3 origin = box.empty() ? Vec3(0) : box.centre();
  std::vector<Vec3f> centres;
  centres.reserve(points.size());
  for (const Vec3& point : points) centres.emplace_back(point - origin);
  const BuiltBvh built = build_bvh(
      arena, kept.size(), [&](std::size_t i) { return Box3::around(centres[kept[i]], Vec3(radius)); },
      {.leaf_size = 4});
  return {origin, radius, built.tree, arena.adopt(std::move(centres)),
          arena.adopt(in_tree_order(kept, built.order))};
}

SDL_KERNEL bool PointCloud::contains(const Vec3& point) const {
  const Ray probe{point - origin, {1, 0, 0}};
  bool is_inside = false;
  for_each_leaf_on_ray<LeafOrder::Any>(
      tree, probe, {0, radius}, [&](std::uint32_t first, std::uint32_t count) {
        for (std::uint32_t i = first; i < first + count; ++i)
          is_inside = is_inside || Sphere{centres[order[i]], radius}.contains(probe.origin);
      });
  return is_inside;
}

SDL_KERNEL void PointCloud::for_each_hit(const Ray& ray, HitSink& sink) const {
  const Ray local{ray.origin - origin, ray.direction};
  for_each_leaf_on_ray(tree, local, sink.range(), [&](std::uint32_t first, std::uint32_t count) {
    for (std::uint32_t i = first; i < first + count; ++i) {
      const Interval inside = Sphere{centres[order[i]], radius}.span(local);
      if (!inside.empty() && !sink.offer(inside.from, order[i])) sink.offer(inside.to, order[i]);
    }
  });
}

std::span<const Texture* const> PointCloud::textures() const {
  if (painting == nullptr) return {};
  return {&painting->summary, 1};
}

}  // namespace sdl
