#include <catch2/catch.hpp>
#include <functional>
#include <set>

#include "core/math/circle.h"
#include "core/memory/arena.h"
#include "geometry/shapes/sphere.h"
#include "material/pattern.h"
#include "render/path/lights/emitters.h"
#include "render/path/lights/sky.h"
#include "render/path/sampler.h"
#include "render/path/scattering/bsdf.h"
#include "render/path/scattering/medium.h"
#include "render/shading/principled.h"

namespace sdl::path {
namespace {

using Draws = std::function<Vec3(Random&)>;
using Density = std::function<double(const Vec3&)>;

/// Counts directions in cells of equal area, and compares the counts with the density's integrals.
/// A draw of zero counts as none.
void check_chi_square(const Draws& draw, const Density& density) {
  constexpr int side = 16;
  constexpr int fine = 32;
  constexpr int samples = 20'000;
  std::vector<double> observed(side * side);
  Random random(1);
  int drawn = 0;
  for (int i = 0; i < samples; ++i) {
    const Vec3 direction = unit_or(draw(random), Vec3(0));
    if (direction == Vec3(0)) continue;
    ++drawn;
    const int row = std::min(static_cast<int>((1 - direction.z) / 2 * side), side - 1);
    ++observed[row * side + static_cast<int>(turn_around_y({direction.x, 0, direction.y}) * side) % side];
  }
  std::vector<double> expected(side * side);
  for (int i = 0; i < side * fine; ++i) {
    for (int j = 0; j < side * fine; ++j) {
      const Vec3 direction = square_to_sphere((Vec2(i, j) + random.uniform_pair()) / double{side * fine});
      expected[i / fine * side + j / fine] += density(direction) * samples * 4 * pi / square(side * fine);
    }
  }

  double statistic = 0;
  double total = 0;
  int cells = 0;
  Vec2 rare(0, 1);  // Cells that expect too few are pooled.
  for (std::size_t i = 0; i < expected.size(); ++i) {
    total += expected[i];
    if (expected[i] < 5) {
      rare += Vec2(observed[i] - expected[i], expected[i]);
    } else {
      statistic += square(observed[i] - expected[i]) / expected[i];
      ++cells;
    }
  }
  CHECK(total == Approx(drawn).epsilon(drawn == samples ? 0.01 : 0.02));
  CHECK(statistic + square(rare.x) / rare.y < cells + 4.5 * std::sqrt(2.0 * cells));
}

template <class Form, class Meets>
void check_target(const Form& form, const Vec3& from, Meets meets) {
  check_chi_square([&](Random& random) { return form.aim(from, random.uniform_pair()); },
                   [&](const Vec3& direction) {
                     return meets(Ray{from, direction}) ? form.density({from, direction}) : 0;
                   });
}

bool is_ahead(const Interval& span) { return !span.empty() && span.to > 0; }

TEST_CASE("Each rough lobe samples the density that it reports, also when bumps fold it") {
  const Lobe::Kind kind = GENERATE(Lobe::Kind::Diffuse, Lobe::Kind::Translucent, Lobe::Kind::Glossy);
  const double tilt = GENERATE(0.0, 0.7);
  Bsdf bsdf(normalize(Vec3(1 + 3 * tilt, 0.3, 1)), {0, 0, 1});
  bsdf.add({kind, normalize(Vec3(tilt, 0, kind == Lobe::Kind::Translucent ? -1 : 1)), Rgb(0.6F), 0.2F});
  if (tilt > 0) bsdf.add({Lobe::Kind::Glossy, {0, 0, 1}, Rgb(0.3F), 0.5F});
  check_chi_square(
      [&](Random& random) { return bsdf.sample(bsdf.choose(random.uniform()), random.uniform_pair()); },
      [&](const Vec3& direction) { return bsdf.respond(direction).density; });
}

TEST_CASE("Opaque facets and rough glass, from both sides, sample the densities that they report") {
  const float eta = GENERATE(0.0F, 1.5F, 1 / 1.5F);
  const double tilt = GENERATE(0.0, 0.5);
  Bsdf bsdf(normalize(Vec3(0.6 + 3 * tilt, 0.3, 1)), {0, 0, 1});
  bsdf.add({eta == 0 ? Lobe::Kind::Facets : Lobe::Kind::Glass, normalize(Vec3(tilt, 0, 1)), Rgb(1), 0.6F,
            false, Rgb(1), Rgb(1), eta});
  check_chi_square(
      [&](Random& random) { return bsdf.sample(bsdf.lobes()[0], random.uniform_pair(), random.uniform()); },
      [&](const Vec3& direction) { return bsdf.respond(direction).density; });
}

TEST_CASE("A white principled point sends back all light, at any roughness and angle") {
  const PrincipledAmounts amounts{GENERATE(0.0F, 1.0F), GENERATE(0.3F, 0.55F, 1.0F), 0, 0};
  const double cosine = GENERATE(0.15, 0.6, 1.0);
  const auto point = PrincipledPoint::of(Rgb(1), amounts, 1.5, cosine, false, FacetAlbedos::table());
  const Vec3 to_viewer(std::sqrt(1 - square(cosine)), 0, cosine);
  constexpr int samples = 20'000;
  double sum = 0;
  for (int i = 0; i < samples; ++i) {
    const Vec3 to_light = around_pole((i + 0.5) / samples, fraction(i * std::numbers::phi));
    sum += 2 * (point.highlights({0, 0, 1}, to_viewer, to_light, 0).g + point.diffuse.g * to_light.z);
  }
  CHECK(sum / samples == Approx(1).margin(0.01));
}

TEST_CASE("Each phase function samples the density that it reports") {
  const Media media{.eccentricity = -0.6F, .phase = static_cast<Media::Phase>(GENERATE(1, 2, 3, 4, 5))};
  const Vec3 heading = normalize(Vec3(1, 2, 0.5));
  check_chi_square([&](Random& random) { return sample_phase(media, heading, random.uniform_pair()); },
                   [&](const Vec3& direction) { return phase_density(media, dot(heading, direction)); });
}

TEST_CASE("A ball and a crate sample the densities that they report, from outside and inside") {
  const Vec3 from = GENERATE(Vec3(1.5, 1.2, -0.9), Vec3(0.1, 0.2, 0));
  const Ball ball{Vec3(0), 1.3};
  check_target(ball, from, [&](const Ray& ray) {
    return is_ahead(Sphere{ball.centre, ball.radius}.span(ray));
  });
  const Crate crate{Frame::around(normalize(Vec3(0.2, 0.1, 1))), {{-1, -2, -0.5}, {0.8, 0.7, 2}}};
  check_target(crate, from, [&](const Ray& ray) {
    return is_ahead(crate.extent.clip({crate.axes.to_local(ray.origin), crate.axes.to_local(ray.direction)},
                                      {0, infinity}));
  });
}

TEST_CASE("Each patch samples the density that it reports") {
  using Outline = Patch::Outline;
  const Patch patch{GENERATE(Outline::Triangle, Outline::Square, Outline::Disc),
                    {1, -0.5, -0.5},
                    {0.3, 1.5, 0},
                    {0, 0.4, 1.4}};
  check_target(patch, Vec3(0), [&](const Ray& ray) {
    const auto [t, p] = patch.cross_with(ray);
    if (patch.outline == Outline::Disc) return t > 0 && length(p) < 1;
    return t > 0 && p.x > 0 && p.y > 0 &&
           (patch.outline == Outline::Square ? std::max(p.x, p.y) : p.x + p.y) < 1;
  });
}

TEST_CASE("An emitter's density follows its transformation") {
  const Transform object_from_world =
      Transform::scaling({0.5, 2, 1}) * Transform::rotation({20, 30, 40}) * Transform::translation({1, 1, 0});
  const Ball ball{Vec3(0), 1};
  const Solid solid{.object_from_world = &object_from_world};
  const Emitter emitter{&solid, &ball};
  check_chi_square(
      [&](Random& random) { return emitter.aim(Vec3(0), 0, random.uniform_pair()); },
      [&](const Vec3& direction) {
        const Ray ray{Vec3(0), direction};
        return is_ahead(Sphere{Vec3(0), 1}.span(object_from_world.ray(ray))) ? emitter.density(ray) : 0;
      });
}

TEST_CASE("The sky is sampled with the density that it reports") {
  Arena arena;
  const MapEntry<Pigment> colors[] = {{0.5F, {}}, {1, {{Rgb(9)}}}};
  const Bozo spots;
  PigmentPattern pattern;
  pattern.pattern.kind = &spots;
  pattern.pattern.settings.own_generator = 2;
  pattern.map = colors;
  const Pigment layers[] = {make_pigment(arena, pattern)};
  const SkySampler sky(arena, {.atmosphere = {.sky = layers}});
  REQUIRE(!sky.empty());
  check_chi_square([&](Random& random) { return sky.sample(random.uniform_pair()); },
                   [&](const Vec3& direction) { return sky.density(direction); });
}

TEST_CASE("The light tree chooses each light as often as it says") {
  Arena arena;
  Random random(2);
  std::vector<LightTree::Item> items;
  for (std::uint32_t id = 0; id < 100; ++id) {
    items.push_back({Box3::around(10.0 * Vec3(random.uniform_pair(), random.uniform()), Vec3(0.1)),
                     1 + random.uniform(), id});
  }
  const LightTree tree(arena, items);
  const ReferencePoint receiver{{3, -1, 4}, {0, 1, 0}};
  constexpr int samples = 50'000;
  std::vector<int> counts(items.size());
  for (int i = 0; i < samples; ++i) {
    double number = random.uniform();
    ++counts[tree.choose(receiver, number).value().index];
  }
  double statistic = 0;
  for (std::uint32_t i = 0; i < items.size(); ++i) {
    const double expected = samples * tree.chance_of(receiver, i);
    statistic += square(counts[i] - expected) / expected;
  }
  CHECK(statistic < 160);
}

TEST_CASE("A pixel's 256 samples put one point in each cell of any grid of 256") {
  const int columns = GENERATE(1, 4, 16, 128);
  std::set<int> cells;
  for (std::uint32_t index = 0; index < 256; ++index) {
    const Vec2 point = Sampler(7, index).pair(Draw::Direction);
    cells.insert(static_cast<int>(point.y * 256 / columns) * columns + static_cast<int>(point.x * columns));
  }
  CHECK(cells.size() == 256);
}

}  // namespace
}  // namespace sdl::path
