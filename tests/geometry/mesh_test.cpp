#include "geometry/shapes/mesh.h"

#include <catch2/catch.hpp>
#include <random>

#include "core/memory/arena.h"
#include "geometry/bvh/triangle_leaf.h"
#include "geometry/shapes/bicubic_patch.h"
#include "geometry/shapes/height_field.h"

namespace sdl {
namespace {

struct Dice {
  std::mt19937 engine{1};

  double number() { return std::uniform_real_distribution<double>(-1, 1)(engine); }
  Vec3 vector() { return Vec3{number(), number(), number()}; }
};

template <class S>
double first_hit(const S& shape, const Ray& ray, double from = 0) {
  HitSink sink(ray, {from, infinity});
  shape.for_each_hit(ray, sink);
  return sink.hit().t;
}

/// A closed mesh around `centre`, with many triangles meeting at its poles.
MeshSource globe(const Vec3& centre, double radius) {
  constexpr std::uint32_t side = 24;
  MeshSource source;
  for (std::uint32_t i = 0; i <= side; ++i) {
    for (std::uint32_t j = 0; j < side; ++j) {
      const double ring = i % side == 0 ? 0 : std::sin(pi * i / side);
      const double turn = 2 * pi * j / side;
      source.positions.values.push_back(
          centre + radius * Vec3(ring * std::cos(turn), std::cos(pi * i / side), ring * std::sin(turn)));
      if (i == side) continue;
      const std::uint32_t here = i * side + j;
      const std::uint32_t next = i * side + (j + 1) % side;
      source.positions.indices.push_back({here, next, next + side});
      source.positions.indices.push_back({here, next + side, here + side});
    }
  }
  return source;
}

Vec3 corner_of(const Mesh& mesh, std::uint32_t face, int corner) {
  return mesh.origin + Vec3(mesh.positions.at(face, corner));
}

TEST_CASE("The SIMD triangle test gives the same bits as the plain one") {
  Dice dice;
  int hits = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::array<float, TriangleLeaf::rows * TriangleLeaf::width> values{};
    for (float& value : values) value = static_cast<float>(dice.number());
    const TriangleLeaf leaf{values.data(), 1 + trial % TriangleLeaf::width};
    const ShearedRay ray({dice.vector(), dice.vector()});
    LeafCrossings fast;
    LeafCrossings plain;
    const unsigned met = triangles_met(leaf, ray, {-0.5, 1}, fast);
    REQUIRE(met == triangles_met_scalar(leaf, ray, {-0.5, 1}, plain));
    for (std::size_t slot = 0; slot < leaf.count; ++slot) {
      if ((met >> slot & 1) == 0) continue;
      ++hits;
      REQUIRE(fast.t[slot] == plain.t[slot]);
      REQUIRE(Vec2(fast.weights[0][slot], fast.weights[1][slot]) ==
              Vec2(plain.weights[0][slot], plain.weights[1][slot]));
    }
  }
  CHECK(hits > 100);
}

TEST_CASE("Rays aimed at a closed mesh's corners and edges hit it, and count as one crossing") {
  const double radius = GENERATE(1e-4, 1.0, 1e8);
  const Vec3 centre(radius * GENERATE(0.0, 3.0, 1e6));
  Arena arena;
  Mesh mesh = Mesh::from(arena, globe(centre, radius));
  Dice dice;
  for (std::uint32_t face = 0; face < mesh.positions.indices.size(); ++face) {
    const Vec3 corner = corner_of(mesh, face, face % 3);
    for (const Vec3& target : {corner, 0.5 * (corner + corner_of(mesh, face, (face + 1) % 3))}) {
      const Vec3 start = face % 2 == 0 ? centre : centre + 0.5 * radius * dice.vector();
      REQUIRE(first_hit(mesh, {start, target - start}) == Approx(1));
      mesh.inside_direction = normalize(target - start);
      REQUIRE(mesh.contains(start));
      const Vec3 outside = centre + 0.9 * radius * Vec3(1, 1, face % 2);
      mesh.inside_direction = normalize(target - outside);
      REQUIRE_FALSE(mesh.contains(outside));
    }
  }
}

TEST_CASE("A mesh's tree agrees with a scan of its triangles") {
  Dice dice;
  MeshSource source;
  for (int i = 0; i < 500; ++i) {
    const Vec3 place = dice.vector();
    source.positions.indices.push_back(
        source.positions.append({place, place + 0.3 * dice.vector(), place + 0.3 * dice.vector()}));
  }
  Arena arena;
  const Mesh mesh = Mesh::from(arena, source);
  for (int trial = 0; trial < 300; ++trial) {
    const Ray ray{1.5 * dice.vector(), dice.vector()};
    const ShearedRay sheared(ray);
    double nearest = infinity;
    for (std::uint32_t face = 0; face < 500; ++face) {
      const auto placed = [&](int corner) { return sheared.place(corner_of(mesh, face, corner)); };
      const double t = ShearedRay::crossing(placed(0), placed(1), placed(2)).t;
      if (t > 0) nearest = std::min(nearest, t);
    }
    REQUIRE(first_hit(mesh, ray) == nearest);
  }
}

TEST_CASE("Patches that share an edge leave no crack, however unlike their curvature and steps") {
  BicubicPatch calm{.u_steps = GENERATE(1, 4), .v_steps = 2, .flatness = GENERATE(0.0, 0.05)};
  BicubicPatch wild{.u_steps = 6, .v_steps = 6, .flatness = calm.flatness};
  for (int i = 0; i < 4; ++i) {
    const double edge = i == 1 ? 0.2 : 0;
    for (int j = 0; j < 4; ++j) {
      calm.rows[i][j] = {i, -j, edge};
      // Turned a quarter and backwards, so the shared edge is a row here and a column there.
      wild.rows[j][3 - i] = {i, j, j < 2 ? edge : 3 * ((i + j) % 2)};
    }
  }
  Arena arena;
  PatchSeams seams;
  if (GENERATE(false, true)) std::swap(calm, wild);
  const Mesh first = Mesh::from(arena, calm.tessellate(seams.join(calm, {})));
  const Mesh second = Mesh::from(arena, wild.tessellate(seams.join(wild, {})));
  Dice dice;
  for (int trial = 0; trial < 1000; ++trial) {
    const double t = 0.5 + 0.45 * dice.number();
    const Vec3 on_edge(3 * t, 0, 0.6 * t * square(1 - t) + 0.02 * dice.number());
    const Vec3 direction(0, trial % 2 == 0 ? 1 : -1, 1);
    const Ray ray{on_edge - direction, direction};
    REQUIRE(std::min(first_hit(first, ray), first_hit(second, ray)) < 1.1);
  }
}

TEST_CASE("A height field is hit where the mesh of its triangles is") {
  constexpr std::uint32_t width = 17;
  constexpr std::uint32_t depth = 9;
  Dice dice;
  std::vector<std::uint16_t> heights(std::size_t{width} * depth);
  for (std::uint16_t& height : heights) height = dice.engine() % 4 * 8192;
  HeightField field{heights, width, depth};
  Arena arena;
  field.build(arena);
  MeshSource source;
  for (std::uint32_t i = 0; i < width * depth; ++i) {
    source.positions.values.push_back(field.grid_point(i % width, i / width) / field.grid_scale());
    if (i % width == 0 || i < width) continue;
    source.positions.indices.push_back({i - width - 1, i - width, i - 1});
    source.positions.indices.push_back({i, i - 1, i - width});
  }
  const Mesh mesh = Mesh::from(arena, source);
  for (int trial = 0; trial < 5000; ++trial) {
    Ray ray{0.5 + 0.7 * dice.vector(), dice.vector()};
    // Some rays run along the borders of cells, or straight down through a corner.
    for (int axis = 0; axis < 2 * (trial % 3); axis += 2) {
      ray.origin[axis] = std::round(ray.origin[axis] * 8) / 8;
      ray.direction[axis] = 0;
    }
    REQUIRE(std::min(first_hit(field, ray), 1e9) == Approx(std::min(first_hit(mesh, ray), 1e9)));
  }
}

}  // namespace
}  // namespace sdl
