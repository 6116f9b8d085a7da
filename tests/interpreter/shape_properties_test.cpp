// Claims that hold for every shape, at every scale. The samples are in shapes/.
#include <fmt/format.h>

#include <catch2/catch.hpp>
#include <filesystem>
#include <fstream>

#include "core/math/random.h"
#include "geometry/casting/ray_packet.h"
#include "geometry/casting/shortlist.h"
#include "interpreter/blocks/shapes/readers.h"
#include "interpreter/interpret.h"
#include "scene/scene.h"
#include "scene/view.h"

namespace sdl {
namespace {

enum class Kind { Solid, Sheet };

/// Each lies around the origin, within about 2 units.
struct Sample {
  Kind kind;
  std::string text;
};

const std::filesystem::path samples_folder = "interpreter/shapes";

/// Each is declared as `Solid` or, if it has no inside to speak of, as `Sheet`.
std::vector<Sample> read_samples() {
  std::vector<Sample> samples;
  for (const auto& file : std::filesystem::directory_iterator(samples_folder)) {
    std::ifstream lines(file.path());
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("#declare ")) {
        samples.push_back({line.starts_with("#declare Sheet") ? Kind::Sheet : Kind::Solid});
        line.erase(0, line.find('=') + 1);
      }
      if (!samples.empty()) samples.back().text += line + '\n';
    }
  }
  return samples;
}

/// A sample that is turned, stretched, scaled and moved well away from the origin.
class Subject {
 public:
  Subject(const Sample& sample, double scale, int copies)
      : scale_(scale), centre_(scale * Vec3(30, -20, 50)) {
    SceneRequest request{.file = "sample.sdl"};
    request.text = fmt::format(
        "#declare S = {}\n#for (N, 1, {}) object {{ S scale <1, -1.2, 0.9> rotate N * <23, 41, 67>"
        " translate <30, -20, 50> + (N - 1) * <0.2, -0.1, 0.15> scale {} }} #end",
        sample.text, copies, scale);
    scene_ = interpret(request);
    const Aggregate& all = scene_->view->solids;
    leaves.assign(all.unbounded.begin(), all.unbounded.end());
    for (const Aggregate::Tree& tree : all.trees)
      leaves.insert(leaves.end(), tree.solids, tree.solids + tree.bvh.item_count);
  }

  Ray random_ray() {
    const auto offset = [&] {
      const double z = random_.uniform();  // Apart, since compilers take arguments in different orders.
      return Vec3(random_.uniform_pair(), z) * 2.0 - 1.0;
    };
    const Vec3 origin = centre_ + 6 * scale_ * normalize(offset());
    return {origin, normalize(centre_ + scale_ * offset() - origin)};
  }

  Hit nearest(const Ray& ray, double from = 0, const Solid* origin = nullptr) const {
    HitSink sink(ray, {from, reach()}, Query::Nearest, origin);
    scene_->view->solids.intersect(sink);
    return sink.hit();
  }

  /// Follows the ray from surface to surface, as a renderer does through clear glass.
  std::vector<Hit> crossings(const Ray& ray) const {
    std::vector<Hit> hits;
    for (Hit hit = nearest(ray); hit && hit.t < reach() && hits.size() < 500;) {
      hits.push_back(hit);
      const Vec3 point = ray.at(hit.t);
      hit = nearest({point, ray.direction}, clearance(*hit.solid, point, hit.t), hit.solid);
      hit.t += hits.back().t;
    }
    return hits;
  }

  bool contains(const Vec3& point) const {
    const Solid* root = leaves.front();
    while (root->parent != nullptr) root = root->parent;
    return sdl::contains(*root, point);
  }

  const Aggregate& all() const { return scene_->view->solids; }
  double reach() const { return 12 * scale_; }

  std::vector<const Solid*> leaves;

 private:
  double scale_;
  Vec3 centre_;
  Random random_{7};
  std::shared_ptr<const Scene> scene_;
};

constexpr int ray_count = 150;

template <class Check>
void for_each_subject(int copies, Check check) {
  for (const Sample& sample : read_samples()) {
    for (const double scale : {1e-4, 1.0, 1e8}) {
      INFO(sample.text << " at scale " << scale);
      Subject subject(sample, scale, copies);
      check(sample, subject);
    }
  }
}

TEST_CASE("Every shape has samples") {
  for (const ShapeReader& reader : shape_readers()) {
    const std::filesystem::path file = samples_folder / fmt::format("{}.sdl", spelling(reader.keyword));
    INFO(file);
    CHECK(std::filesystem::exists(file));
  }
}

TEST_CASE("The tree agrees with a linear scan") {
  for_each_subject(9, [](const Sample&, Subject& subject) {
    for (int i = 0; i < ray_count / 3; ++i) {
      const Ray ray = subject.random_ray();
      HitSink scan(ray, {0, subject.reach()});
      for (const Solid* leaf : subject.leaves) intersect(*leaf, scan);
      const Hit hit = subject.nearest(ray);
      REQUIRE(hit.solid == scan.hit().solid);
      if (hit) REQUIRE(hit.t == Approx(scan.hit().t).epsilon(1e-3));
    }
  });
}

TEST_CASE("A shortlist agrees with the tree for the rays in its sweep") {
  int shortened = 0;
  for_each_subject(3, [&](const Sample&, Subject& subject) {
    for (int i = 0; i < ray_count / 10; ++i) {
      const Ray first = subject.random_ray();
      const Ray other = subject.random_ray();
      const Ray second{glm::mix(first.origin, other.origin, 0.02),
                       normalize(glm::mix(first.direction, other.direction, 0.02))};
      BoxSweep sweep{.min_speed = glm::min(first.direction, second.direction),
                     .max_speed = glm::max(first.direction, second.direction)};
      sweep.start.add(first.origin);
      sweep.start.add(second.origin);
      Shortlist shortlist{};
      if (!shortlist.find(subject.all(), sweep, 0)) continue;
      ++shortened;
      for (const Ray& ray : {first, second}) {
        HitSink sink(ray, {0, subject.reach()});
        shortlist.intersect(sink);
        REQUIRE(sink.hit().solid == subject.nearest(ray).solid);
      }
    }
  });
  REQUIRE(shortened > 1000);
}

TEST_CASE("A packet finds the hits that its rays do alone") {
  const std::atomic<bool> stop = false;
  for_each_subject(4, [&](const Sample&, Subject& subject) {
    for (const int count : {7, 24, 81}) {
      const Ray middle = subject.random_ray();
      Packet<Vec3> origins;
      Packet<Vec3> directions;
      Packet<double> clearances;
      Packet<Hit> hits;
      for (int lane = 0; lane < count; ++lane) {
        const Ray other = subject.random_ray();
        origins.set(lane, glm::mix(middle.origin, other.origin, 0.02));
        directions.set(lane, normalize(glm::mix(middle.direction, other.direction, 0.002 * count)));
        clearances.set(lane, 0);
        hits.set(lane, {subject.reach()});
      }
      const RayPacket rays{count, origins, directions, clearances};
      const Box3 speeds = box_around(directions, count);
      intersect(subject.all(), rays, {box_around(origins, count), speeds.min, speeds.max}, 0, Query::Nearest,
                hits, stop);
      for (int lane = 0; lane < count; ++lane) {
        const Hit alone = subject.nearest(rays[lane]);
        REQUIRE(hits.solids[lane] == alone.solid);
        if (alone) REQUIRE(hits.t[lane] == Approx(alone.t).epsilon(1e-3));
      }
    }
  });
}

TEST_CASE("Bounds contain all hits") {
  for_each_subject(1, [](const Sample&, Subject& subject) {
    int hits = 0;
    for (int i = 0; i < ray_count; ++i) {
      const Ray ray = subject.random_ray();
      for (const Solid* leaf : subject.leaves) {
        HitSink sink(ray, {0, subject.reach()});
        intersect(*leaf, sink);
        if (!sink.hit()) continue;
        ++hits;
        const Vec3 point = ray.at(sink.hit().t);
        const Vec3 local = leaf->object_from_world != nullptr ? leaf->object_from_world->point(point) : point;
        REQUIRE(bounds(leaf->shape).padded(1e-9 * (1 + length(local))).contains(local));
      }
    }
    REQUIRE(hits > ray_count / 10);
  });
}

TEST_CASE("Inside flips at each hit, and the normal points outward") {
  for_each_subject(1, [](const Sample& sample, Subject& subject) {
    for (int i = 0; i < ray_count && sample.kind == Kind::Solid; ++i) {
      const Ray ray = subject.random_ray();
      const std::vector<Hit> hits = subject.crossings(ray);
      bool inside = subject.contains(ray.origin);
      for (std::size_t n = 0; n < hits.size(); ++n) {
        const bool leaves = dot(world_surface(hits[n], ray.at(hits[n].t), 0).normal, ray.direction) > 0;
        // A mesh's winding is the author's choice.
        if (hits[n].solid->shape.as<Mesh>() == nullptr) REQUIRE(leaves == inside);
        inside = !inside;
        const double next = n + 1 < hits.size() ? hits[n + 1].t : subject.reach();
        REQUIRE(subject.contains(ray.at((hits[n].t + next) / 2)) == inside);
      }
      REQUIRE(subject.contains(ray.at(subject.reach())) == inside);
    }
  });
}

TEST_CASE("A ray that leaves a surface does not hit it again there") {
  for_each_subject(1, [](const Sample&, Subject& subject) {
    for (int i = 0; i < ray_count; ++i) {
      const Ray ray = subject.random_ray();
      const Hit hit = subject.nearest(ray);
      if (!hit) continue;
      const Vec3 point = ray.at(hit.t);
      REQUIRE_FALSE(
          subject.nearest({point, -ray.direction}, clearance(*hit.solid, point, hit.t), hit.solid).t < hit.t);
    }
  });
}

}  // namespace
}  // namespace sdl
