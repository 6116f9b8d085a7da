#include "geometry/bvh/triangle_tree.h"

#include "core/math/bits.h"
#include "core/memory/arena.h"
#include "core/memory/pages.h"
#include "geometry/bvh/ray_stream.h"
#include "geometry/bvh/traverse.h"
#include "geometry/bvh/triangle_leaf.h"
#include "geometry/shapes/lane_roots.h"

namespace sdl {
namespace {

std::vector<std::uint32_t> faces_with_area(std::span<const Vec3f> positions,
                                           std::span<const IndexTriple> faces) {
  std::vector<std::uint32_t> kept;
  kept.reserve(faces.size());
  for (std::uint32_t number = 0; number < faces.size(); ++number) {
    const IndexTriple& face = faces[number];
    const Vec3 a(positions[face[0]]);
    const double area = length_squared(cross(Vec3(positions[face[1]]) - a, Vec3(positions[face[2]]) - a));
    if (area > 0 && area < infinity) kept.push_back(number);
  }
  return kept;
}

template <class Leaf>
void for_each_leaf_below(const Bvh& tree, const BvhNode& node, const Leaf& leaf) {
  for (const BvhNode::Child child : node.children) {
    if (child.count() > 0) {
      leaf(child.index(), child.count());
    } else if (!child.is_unused()) {
      for_each_leaf_below(tree, tree.nodes[child.index()], leaf);
    }
  }
}

SDL_KERNEL TriangleLeaf leaf_at(const float* leaves, std::uint32_t first, std::uint32_t count) {
  return {leaves + TriangleLeaf::rows * first, count};
}

/// A `ShearedRay` for each lane.
class ShearedRays {
 public:
  ShearedRays(const Packet<Vec3>& origins, const Packet<Vec3>& directions, int count) {
    compute(alongs_, count, [&](int lane) {
      const Vec3 size = directions[lane] * directions[lane];
      const double flat = size.y > size.x ? 1 : 0;
      return size.z > std::max(size.x, size.y) ? 2 : flat;
    });
    for_each_lane(count, [&](int lane) {
      const Vec3 direction = reordered(lane, directions[lane]);
      origins_.set(lane, reordered(lane, origins[lane]));
      shears_.set(lane, Vec3(direction.x, direction.y, 1) / direction.z);
    });
  }

  ShearedRay operator[](int lane) const {
    return {static_cast<int>(alongs_[lane]), origins_[lane], shears_[lane]};
  }

  Vec3 place(int lane, const Vec3& point) const {
    return ShearedRay::sheared(reordered(lane, point) - origins_[lane], shears_[lane]);
  }

 private:
  /// Indexing would keep a loop from becoming SIMD code.
  Vec3 reordered(int lane, const Vec3& v) const {
    const double along = alongs_[lane];
    return pick(along < 0.5, {v.y, v.z, v.x}, pick(along > 1.5, v, {v.z, v.x, v.y}));
  }

  Packet<double> alongs_;
  Packet<Vec3> origins_, shears_;
};

/// With a ray in each lane, which suits a leaf of few triangles.
[[gnu::noinline, gnu::flatten]] void cross_in_lanes(const TriangleLeaf& leaf, const ShearedRays& rays,
                                                    int count, NearestCrossings nearest) {
  for (std::size_t slot = 0; slot < leaf.count; ++slot) {
    for_each_lane(count, [&, first = leaf.corner(slot, 0), second = leaf.corner(slot, 1),
                          third = leaf.corner(slot, 2), face = leaf.face(slot)](int lane) {
      const Vec3 a = rays.place(lane, first), b = rays.place(lane, second), c = rays.place(lane, third);
      const Vec3 areas = ShearedRay::areas_of(a, b, c);
      const TriangleCrossing crossing = ShearedRay::with_plane(areas, {a.z, b.z, c.z});
      nearest.offer(lane, crossing.t + (ShearedRay::miss(areas) ? infinity : 0), face, crossing.weights);
    });
  }
}

}  // namespace

TriangleTree TriangleTree::over(Arena& arena, std::span<const Vec3f> positions,
                                std::span<const IndexTriple> faces) {
  std::vector<std::uint32_t> kept = faces_with_area(positions, faces);
  const auto box_of = [&](std::size_t item) {
    const IndexTriple& face = faces[kept[item]];
    const Vec3f& a = positions[face[0]];
    const Vec3f& b = positions[face[1]];
    const Vec3f& c = positions[face[2]];
    return Box3{glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c)};
  };
  BuiltBvh built = build_bvh(arena, kept.size(), box_of, {.leaf_size = TriangleLeaf::width});
  for (std::uint32_t& item : built.order) item = kept[item];
  kept = std::vector<std::uint32_t>();

  const std::size_t size = TriangleLeaf::rows * built.order.size() + TriangleLeaf::width;
  std::vector<float> leaves;
  reserve_to_fill(leaves, size);
  leaves.resize(size);
  const auto pack = [&](std::uint32_t first, std::size_t count) {
    float* const values = &leaves[TriangleLeaf::rows * first];
    for (std::size_t slot = 0; slot < count; ++slot) {
      const std::uint32_t number = built.order[first + slot];
      for (int corner = 0; corner < 3; ++corner) {
        const Vec3f position = positions[faces[number][corner]];
        for (int axis = 0; axis < 3; ++axis) {
          values[TriangleLeaf::row_of(corner, axis) * count + slot] = component(position, axis);
        }
      }
      std::memcpy(values + TriangleLeaf::face_row * count + slot, &number, sizeof number);
    }
  };
  if (built.tree.nodes == nullptr) {
    pack(0, built.order.size());
  } else {
    for_each_leaf_below(built.tree, built.tree.nodes[0], pack);
  }
  return {built.tree, arena.adopt(std::move(leaves)).data()};
}

[[gnu::flatten]] void TriangleTree::for_each_hit(const Ray& ray, HitSink& sink) const {
  const ShearedRay sheared(ray);
  const auto offer_hits = [&](std::uint32_t first, std::uint32_t count) {
    const TriangleLeaf leaf = leaf_at(leaves, first, count);
    LeafCrossings crossings;
    for (unsigned met = triangles_met(leaf, sheared, sink.range(), crossings); met != 0; met &= met - 1) {
      const int slot = lowest_bit(met);
      sink.offer(crossings.t[slot], leaf.face(slot),
                 {crossings.weights[0][slot], crossings.weights[1][slot]});
    }
  };
  if (sink.stops_at_any_hit()) {
    for_each_leaf_on_ray<LeafOrder::Any>(tree, ray, sink.range(), offer_hits);
  } else {
    for_each_leaf_on_ray(tree, ray, sink.range(), offer_hits);
  }
}

[[gnu::flatten]] void TriangleTree::find_first_crossings(const RaySpans<>& rays, const Vec3& origin,
                                                         FirstCrossings& found) const {
  Packet<Vec3> origins;
  Packet<double> ends;
  for_each_lane(rays.count, [&, origin](int lane) {
    origins.set(lane, rays.origins[lane] - origin);
    ends.set(lane, rays.ends[lane]);
    found.t.set(lane, rays.ends[lane]);
  });
  const ShearedRays sheared(origins, rays.directions, rays.count);
  if (tree.nodes == nullptr)
    return cross_in_lanes(leaf_at(leaves, 0, tree.item_count), sheared, rays.count, {rays.starts, found});
  const auto cross = [&](const TriangleLeaf& leaf, int lane) {
    LeafCrossings crossings;
    for (unsigned met = triangles_met(leaf, sheared[lane], {rays.starts[lane], ends[lane]}, crossings);
         met != 0; met &= met - 1) {
      const int slot = lowest_bit(met);
      if (!(crossings.t[slot] < ends[lane])) continue;
      ends.set(lane, rays.any_will_do ? -infinity : crossings.t[slot]);
      found.t.set(lane, crossings.t[slot]);
      found.parts.set(lane, leaf.face(slot));
      found.locals.set(lane, {crossings.weights[0][slot], crossings.weights[1][slot]});
    }
  };
  const auto together = [&](std::uint32_t first, std::uint32_t count, const LaneList& lanes) {
    for (const int lane : lanes) cross(leaf_at(leaves, first, count), lane);
  };
  RayStream(tree, origins, rays.directions, rays.starts, ends, rays.count)
      .with_items(leaves, TriangleLeaf::rows * sizeof(float))
      .for_each_leaf(together, [&](const RayStream::LoneLeaves& lone) {
        lone.for_each([&](std::uint32_t first, std::uint32_t count, int lane) {
          cross(leaf_at(leaves, first, count), lane);
        });
      });
}

bool TriangleTree::is_crossed_odd_times(const Ray& ray) const {
  const ShearedRay sheared(ray);
  const Interval ahead{0, infinity};
  bool odd = false;
  for_each_leaf_on_ray<LeafOrder::Any>(tree, ray, ahead, [&](std::uint32_t first, std::uint32_t count) {
    const TriangleLeaf leaf = leaf_at(leaves, first, count);
    LeafCrossings crossings;
    for (unsigned met = triangles_met(leaf, sheared, ahead, crossings); met != 0; met &= met - 1) {
      const auto corner = [&](int which) { return sheared.place(leaf.corner(lowest_bit(met), which)); };
      odd ^= ShearedRay::pierces(corner(0), corner(1), corner(2));
    }
  });
  return odd;
}

}  // namespace sdl
