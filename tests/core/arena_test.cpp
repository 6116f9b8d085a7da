#include "core/memory/arena.h"

#include <catch2/catch.hpp>

#include "core/math/transform.h"

namespace sdl {
namespace {

TEST_CASE("Equal values are stored once, and stay where they are") {
  Arena arena;
  std::vector<const Vec3*> first(5000);
  for (int i = 0; i < 5000; ++i) first[i] = arena.intern(Vec3(i, 1, 2));
  for (int i = 0; i < 5000; i += 7) {
    REQUIRE(arena.intern(Vec3(i, 1, 2)) == first[i]);
    REQUIRE(first[i]->x == i);
  }
}

TEST_CASE("A transform's inverse undoes it") {
  const Transform transform = Transform::translation({1, 2, 3}) * Transform::rotation({10, 20, 30}) *
                              Transform::scaling({2, -3, 0.5});
  REQUIRE(distance(transform.inverse().point(transform.point({4, 5, 6})), Vec3(4, 5, 6)) < 1e-12);
}

TEST_CASE("A quarter turn keeps a half-space's box half finite") {
  Box3 below = Box3::everything();
  below.max.y = 2;
  const Box3 turned = Transform::rotation({90, 0, 0}).box(below);
  REQUIRE(turned.max.z == Approx(2));
  REQUIRE(turned.max.y == infinity);
}

}  // namespace
}  // namespace sdl
