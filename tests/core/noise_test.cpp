#include "core/noise/noise.h"

#include <catch2/catch.hpp>
#include <fstream>

#include "core/noise/cell.h"
#include "core/noise/lanes.h"

namespace sdl {
namespace {

double probe(const std::string& kind, const Vec3& point) {
  const int generator = kind.back() - '0';
  const int axis = kind.back() - 'x';
  if (kind.starts_with("noise")) return noise(point, generator);
  if (kind.starts_with("turb")) return turbulence(point, {}, generator);
  return kind.starts_with("vnoise") ? vector_noise(point)[axis] : vector_turbulence(point, {})[axis];
}

TEST_CASE("noise has the values that POV-Ray prints") {
  std::ifstream table("core/noise_probes.tsv");
  std::string kind;
  std::getline(table, kind);
  int rows = 0;
  Vec3 point;
  for (double value = 0; table >> kind >> point.x >> point.y >> point.z >> value; ++rows) {
    INFO(kind << " in row " << rows);
    CHECK(probe(kind, point) == Approx(value).epsilon(0).margin(1e-6));
  }
  CHECK(rows == 240);
}

TEST_CASE("SIMD noise agrees with its plain twin at every scale") {
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const Vec3 point = (Vec3(random.uniform_pair(), random.uniform()) - 0.5) * std::pow(10.0, i % 24 - 3);
    const int choice = i / 24 % 3;
    REQUIRE(noise(point, choice + 1) == Approx(noise_scalar(point, choice + 1)).margin(1e-6));
    REQUIRE(vector_noise(point)[choice] == Approx(blend_scalar(hashed_cell(point), choice)).margin(1e-6));
  }
}

TEST_CASE("octaves taken together equal octaves taken one by one") {
  Random random(2);
  for (int i = 0; i < 500; ++i) {
    const Vec3 point = (Vec3(random.uniform_pair(), random.uniform()) - 0.5) * 20.0;
    Turbulence shape;
    shape.octaves = 1 + i % most_octaves;
    shape.lambda = 1 + 2 * random.uniform();
    std::vector<float> values(shape.octaves);
    noise_octaves(point, shape.lambda, 2, values);
    Vec3 sum(0);
    for (int octave = 0; octave < shape.octaves; ++octave) {
      const Vec3 scaled = point * std::pow(shape.lambda, octave);
      REQUIRE(values[octave] == Approx(noise_scalar(scaled, 2)).margin(1e-5));
      sum += vector_noise(scaled) * std::pow(shape.omega, octave);
    }
    REQUIRE(distance(vector_turbulence(point, shape), sum) < 1e-5);
  }
}

TEST_CASE("noise for packets agrees with that for single points, however close they lie") {
  Random random(3);
  const auto anywhere = [&] { return Vec3(random.uniform_pair(), random.uniform()) - 0.5; };
  for (int turn = 0; turn < 3 * packet_size; ++turn) {
    const int count = 1 + turn % packet_size;
    const int generator = 1 + turn % 3;
    const Turbulence shape{1 + turn % most_octaves, 0.6F, turn % 4 == 0 ? 1.7F : 2};
    const Vec3 centre = anywhere() * std::pow(10.0, turn % 5);
    Packet<Vec3> points;
    for (int lane = 0; lane < count; ++lane)
      points.set(lane, centre + anywhere() * std::pow(4.0, 1 - turn % 7));
    Packet<double> values;
    Packet<Vec3> vectors;
    turbulence(points, count, shape, generator, values);
    vector_turbulence(points, count, shape, vectors);
    for (int lane = 0; lane < count; ++lane) {
      REQUIRE(values[lane] == Approx(turbulence(points[lane], shape, generator)).margin(1e-5));
      REQUIRE(distance(vectors[lane], vector_turbulence(points[lane], shape)) < 1e-5);
    }
  }
}

TEST_CASE("the lattice hash repeats, below zero too") {
  CHECK(lattice_hash(Vec3(-1, -2, 3)) == lattice_hash(4095, 4094, 4099));
  CHECK(lattice_uniforms[0] == Approx(0.8147236919));
}

}  // namespace
}  // namespace sdl
