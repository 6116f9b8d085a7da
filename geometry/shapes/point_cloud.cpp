#include "geometry/shapes/point_cloud.h"

#include "core/memory/arena.h"
#include "geometry/bvh/traverse.h"
#include "geometry/shapes/cone.h"
#include "geometry/shapes/painting.h"
#include "geometry/shapes/sphere.h"

namespace sdl {
namespace {

template <class Use>
SDL_KERNEL auto with_item(const PointCloud& cloud, std::uint32_t number, Use use) {
  const Vec3& point = cloud.points[number];
  const double radius = cloud.radii[cloud.radii.size() > 1 ? number : 0];
  if (cloud.ends.empty()) return use(Sphere{point, radius});
  const double span = distance(point, cloud.ends[number]);
  return use(Cone{point, (cloud.ends[number] - point) / span, span, radius, 0, false});
}

/// Keeps an item's own `part` in the hit's `local`.
struct ItemSink {
  HitSink& sink;
  std::uint32_t number;

  SDL_KERNEL bool offer(double t, std::uint32_t part = 0) const {
    return sink.offer(t, number, Vec2(part, 0));
  }
};

}  // namespace

PointCloud PointCloud::of(Arena& arena, std::span<const Vec3> points, std::span<const Vec3> ends,
                          std::span<const double> radii) {
  PointCloud cloud{arena.copy(points), arena.copy(ends), arena.copy(radii)};
  const auto box_of = [&](std::uint32_t number) {
    return with_item(cloud, number, [](const auto& item) { return item.bounds(); });
  };
  std::vector<std::uint32_t> kept;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    const Vec3& end = ends.empty() ? points[i] : ends[i];
    const double radius = radii[radii.size() > 1 ? i : 0];
    // The tree is in single precision.
    if (radius > 0 && is_finite(Vec3(Vec3f(abs(points[i]) + abs(end) + radius))) &&
        (ends.empty() || distance(end, points[i]) > 0))
      kept.push_back(i);
  }
  const BuiltBvh built =
      build_bvh(arena, kept.size(), [&](std::size_t i) { return box_of(kept[i]); }, {.leaf_size = 4});
  cloud.tree = built.tree;
  cloud.order = arena.adopt(in_tree_order(kept, built.order));
  return cloud;
}

SDL_KERNEL bool PointCloud::contains(const Vec3& point) const {
  return any_leaf_at(tree, point - origin, [&](std::uint32_t first, std::uint32_t count) {
    for (const std::uint32_t number : order.subspan(first, count)) {
      if (with_item(*this, number, [&](const auto& item) { return item.contains(point - origin); }))
        return true;
    }
    return false;
  });
}

SDL_KERNEL void PointCloud::for_each_hit(const Ray& ray, HitSink& sink) const {
  const Ray local{ray.origin - origin, ray.direction};
  for_each_leaf_on_ray(tree, local, sink.range(), [&](std::uint32_t first, std::uint32_t count) {
    for (const std::uint32_t number : order.subspan(first, count)) {
      const ItemSink own{sink, number};
      with_item(*this, number, [&](const auto& item) { item.for_each_hit(local, own); });
    }
  });
}

SDL_KERNEL Surface PointCloud::surface_at(const Vec3& point, const Hit& hit) const {
  const Hit own{.part = static_cast<std::uint32_t>(hit.local.x)};
  return with_item(*this, hit.part, [&](const auto& item) { return item.surface_at(point - origin, own); });
}

std::span<const Texture* const> PointCloud::textures() const {
  if (painting == nullptr) return {};
  return {&painting->summary, 1};
}

}  // namespace sdl
