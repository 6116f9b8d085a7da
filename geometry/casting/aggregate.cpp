#include "geometry/casting/aggregate.h"

#include "core/memory/arena.h"
#include "geometry/bvh/traverse.h"

namespace sdl {
namespace {

template <class Measure>
double sampled_median(std::span<const BoxedSolid> solids, Measure measure) {
  std::vector<double> values;
  for (std::size_t i = 0; i < solids.size(); i += solids.size() / 256 + 1)
    values.push_back(measure(solids[i].box));
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

/// Moves the solids of the scene's main cluster to the front, and returns them.
std::span<BoxedSolid> take_cluster(std::span<BoxedSolid> solids) {
  Vec3 centre;
  for (int axis = 0; axis < 3; ++axis) {
    centre[axis] = sampled_median(solids, [&](const Box3& box) { return box.centre()[axis]; });
  }
  const auto reach = [&](const Box3& box) {
    return max_component(glm::max(box.max - centre, centre - box.min));
  };
  const double limit = 500 * sampled_median(solids, reach);
  const auto end = std::partition(solids.begin(), solids.end(),
                                  [&](const BoxedSolid& item) { return reach(item.box) <= limit; });
  return {solids.begin(), end};
}

SDL_KERNEL void intersect_if_seen(const Solid& solid, HitSink& sink, RayKinds kinds, const Solid* skipped) {
  if ((solid.hidden_from & kinds) == 0 && &solid != skipped) intersect(solid, sink);
}

}  // namespace

Aggregate Aggregate::build(Arena& arena, std::vector<BoxedSolid> solids) {
  std::vector<const Solid*> unbounded;
  std::erase_if(solids, [&](const BoxedSolid& item) {
    // The trees' single precision cannot hold the area of anything larger.
    constexpr double farthest = 1e15;
    if (item.box.empty()) return true;
    if (max_component(glm::max(abs(item.box.min), abs(item.box.max))) < farthest) return false;
    unbounded.push_back(item.solid);
    return true;
  });

  constexpr std::size_t most_trees = 4;
  std::vector<Tree> trees;
  for (std::span<BoxedSolid> rest = solids; !rest.empty();) {
    const std::span<BoxedSolid> cluster = trees.size() + 1 < most_trees ? take_cluster(rest) : rest;
    const BuiltBvh built = build_bvh(arena, cluster.size(), [&](std::size_t i) { return cluster[i].box; });
    std::vector<const Solid*> sorted;
    sorted.reserve(cluster.size());
    for (const std::uint32_t index : built.order) sorted.push_back(cluster[index].solid);
    trees.push_back({built.tree, arena.adopt(std::move(sorted)).data()});
    rest = rest.subspan(cluster.size());
  }
  return {arena.adopt(std::move(unbounded)), arena.adopt(std::move(trees))};
}

SDL_KERNEL [[gnu::flatten]] void Aggregate::intersect(HitSink& sink, RayKinds kinds,
                                                      const Solid* skipped) const {
  for (const Solid* solid : unbounded) intersect_if_seen(*solid, sink, kinds, skipped);
  for (const Tree& tree : trees) {
    if (sink.blocked()) return;
    const auto leaf = [&](std::uint32_t index, std::uint32_t) {
      intersect_if_seen(*tree.solids[index], sink, kinds, skipped);
    };
    if (sink.query() == Query::AnyOpaque) {
      for_each_leaf_on_ray<LeafOrder::Any>(tree.bvh, sink.world_ray(), sink.range(), leaf);
    } else {
      for_each_leaf_on_ray(tree.bvh, sink.world_ray(), sink.range(), leaf);
    }
  }
}

}  // namespace sdl
