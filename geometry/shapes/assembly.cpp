#include "geometry/shapes/assembly.h"

#include <utility>

#include "core/memory/arena.h"
#include "geometry/bvh/traverse.h"

namespace sdl {

Assembly Assembly::of(Arena& arena, const Solid* whole, std::vector<BoxedSolid> solids,
                      std::vector<const Texture*> textures) {
  std::erase_if(solids, [](const BoxedSolid& item) { return item.box.empty(); });
  const BuiltBvh built = build_bvh(arena, solids.size(), [&](std::size_t i) { return solids[i].box; });
  Box3 extent;
  double smallest = infinity;
  std::vector<const Solid*> members;
  for (const std::uint32_t index : built.order) {
    members.push_back(solids[index].solid);
    extent.add(solids[index].box);
    smallest = std::min<double>(smallest, solids[index].solid->size);
  }
  return {whole,
          extent,
          built.tree,
          arena.adopt(std::move(members)),
          arena.adopt(std::move(textures)),
          static_cast<float>(std::min(1.0, smallest / max_component(extent.size())))};
}

SDL_KERNEL void Assembly::for_each_hit(const Ray& ray, HitSink& sink) const {
  Query query = sink.stops_at_any_hit() ? Query::AnyOpaque : Query::Nearest;
  for (double from = sink.range().from;;) {
    HitSink inner(ray, {from, sink.range().to}, query);
    std::uint32_t nearest = 0;
    for_each_leaf_on_ray(tree, ray, inner.range(), [&](std::uint32_t index, std::uint32_t) {
      // Which member the ray leaves is not known, and stepping clear of any other does no harm.
      if (sink.starts_on_shape()) inner.start_on(members[index]);
      intersect(*members[index], inner);
      if (inner.hit().solid == members[index]) nearest = index;
    });
    const Hit& hit = inner.hit();
    if (!hit) return;
    // The ray's own clearance suits the smallest member.
    const bool is_own_start =
        sink.starts_on_shape() && hit.t * length(ray.direction) < clearance(*hit.solid, ray.origin, 0);
    if (!is_own_start && sink.offer(hit.t, hit.part, hit.local, nearest)) return;
    // The hit that was refused may not have been the first.
    if (std::exchange(query, Query::Nearest) == Query::Nearest) from = hit.t;
  }
}

SDL_KERNEL Surface Assembly::surface_at(const Vec3& point, const Hit& hit) const {
  return world_surface(on_member(hit), point, 0);
}

SDL_KERNEL Vec2 Assembly::uv_at(const Vec3& point, const Hit& hit) const {
  const Hit inner = on_member(hit);
  return ShapePoint::of(inner, point).uv(point);
}

}  // namespace sdl
