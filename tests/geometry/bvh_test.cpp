#include <catch2/catch.hpp>
#include <set>

#include "core/math/random.h"
#include "core/memory/arena.h"
#include "geometry/bvh/traverse.h"
#include "geometry/solids/motion.h"

namespace sdl {
namespace {

Vec3 random_point(Random& random) { return Vec3(random.uniform_pair(), random.uniform()) * 2.0 - 1.0; }

TEST_CASE("A tree finds every box that a ray meets or that holds a point") {
  const int count = GENERATE(1, 2, 9, 300, 9000);
  const int leaf_size = GENERATE(1, 4);
  const Vec3 centre = GENERATE(Vec3(0), Vec3(1e8, -1e7, 3));
  Random random(count);
  std::vector<Box3> boxes(count);
  for (Box3& box : boxes) box = Box3::around(centre + random_point(random), 0.1 * abs(random_point(random)));
  Arena arena;
  const BuiltBvh built = build_bvh(arena, boxes.size(), [&](std::size_t i) { return boxes[i]; }, {leaf_size});

  for (int turn = 0; turn < 10; ++turn) {
    const Vec3 point = centre + random_point(random);
    // Every other ray runs along an axis.
    const Ray ray{point, turn % 2 == 0 ? normalize(random_point(random)) : Vec3(0, -1, 0)};
    std::set<std::uint32_t> met;
    std::set<std::uint32_t> holding;
    const auto into = [&](std::set<std::uint32_t>& found) {
      return [&](std::uint32_t first, std::uint32_t size) {
        found.insert(built.order.begin() + first, built.order.begin() + first + size);
        return false;
      };
    };
    for_each_leaf_on_ray(built.tree, ray, {0, infinity}, into(met));
    any_leaf_at(built.tree, point, into(holding));
    int missed = 0;
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
      missed += static_cast<int>(!boxes[i].clip(ray, {0, infinity}).empty() && !met.contains(i));
      missed += static_cast<int>(boxes[i].contains(point) && !holding.contains(i));
    }
    REQUIRE(missed == 0);
    if (count > 1000) REQUIRE(met.size() < boxes.size() / 10);
  }
}

TEST_CASE("A walk through a tree ends, and meets no item twice, whatever the ray holds") {
  const int count = GENERATE(2, 9, 9000);
  Random random(count);
  std::vector<Box3> boxes(count);
  for (Box3& box : boxes) box = Box3::around(random_point(random), Vec3(0.1));
  Arena arena;
  const Bvh tree = build_bvh(arena, boxes.size(), [&](std::size_t i) { return boxes[i]; }).tree;
  std::set<std::uint32_t> met;
  int repeats = 0;
  const auto note = [&](std::uint32_t first, std::uint32_t) {
    repeats += static_cast<int>(!met.insert(first).second);
    return false;
  };
  const double values[] = {0, 1e300, -infinity, std::numeric_limits<double>::quiet_NaN()};
  for (const double origin : values) {
    for (const double direction : values) {
      const Ray ray{Vec3(origin), Vec3(direction)};
      met.clear();
      for_each_leaf_on_ray(tree, ray, {0, infinity}, note);
      met.clear();
      for_each_leaf_on_ray<LeafOrder::Any>(tree, ray, {0, infinity}, note);
    }
  }
  met.clear();
  any_leaf_where(
      tree, [](const BvhNode&) { return (1U << BvhNode::width) - 1; }, note);
  CHECK(repeats == 0);
}

TEST_CASE("A tree holds each item once, however far apart they are") {
  const double reach = GENERATE(3e38, 1e39, 1e308, infinity);
  Random random(1);
  std::vector<Box3> boxes(100);
  for (Box3& box : boxes) box = Box3::around(reach * random_point(random), Vec3(1));
  Arena arena;
  const BuiltBvh built = build_bvh(arena, boxes.size(), [&](std::size_t i) { return boxes[i]; });
  CHECK(std::set(built.order.begin(), built.order.end()).size() == boxes.size());
}

TEST_CASE("The SIMD node test agrees with the plain one") {
  Random random(1);
  std::vector<Box3> boxes(7);
  for (Box3& box : boxes) box = Box3::around(random_point(random), 0.5 * abs(random_point(random)));
  Arena arena;
  const Bvh tree = build_bvh(arena, boxes.size(), [&](std::size_t i) { return boxes[i]; }).tree;
  for (int turn = 0; turn < 500; ++turn) {
    NodeRay ray{};
    NodeRay plain{};
    const Ray line{random_point(random), normalize(random_point(random))};
    const bool meets = ray.aim(tree.bounds, line, {0, infinity});
    REQUIRE(plain.aim_scalar(tree.bounds, line, {0, infinity}) == meets);
    if (!meets) continue;
    alignas(32) float entries[BvhNode::width];
    REQUIRE(children_met(tree.nodes[0], ray, 1.5F, entries) ==
            children_met_scalar(tree.nodes[0], plain, 1.5F, entries));
  }
}

TEST_CASE("A swept box holds a turning object at every moment") {
  const Motion motion{{.translation = {3, 0, 0}, .rotation_degrees = {40, 720, 0}, .scale = Vec3(2)}};
  const Box3 at_rest{{4, 0, 0}, {5, 1, 1}};
  const Box3 swept = motion.sweep(at_rest, {0, 1});
  for (int step = 0; step <= 997; ++step) {
    const Box3 moved = motion.at(step / 997.0).box(at_rest);
    REQUIRE((swept.contains(moved.min) && swept.contains(moved.max)));
  }
}

}  // namespace
}  // namespace sdl
