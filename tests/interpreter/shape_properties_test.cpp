// Claims that hold for every shape, at every scale. A new shape adds a row to `samples`.
#include <fmt/format.h>

#include <catch2/catch.hpp>

#include "core/random.h"
#include "geometry/ray_packet.h"
#include "geometry/shortlist.h"
#include "interpreter/interpret.h"
#include "scene/scene.h"
#include "scene/view.h"

namespace sdl {
namespace {

enum class Kind { Solid, Sheet };

/// Each lies around the origin, within about 2 units.
struct Sample {
  Kind kind;
  const char* text;
};

constexpr Sample samples[] = {
    {Kind::Solid, "sphere { <0.1, 0.2, 0>, 1 }"},
    {Kind::Solid, "box { <-1, -0.5, -0.7>, <0.8, 1, 0.6> }"},
    {Kind::Solid, "cylinder { <-1, -0.5, 0>, <1, 0.7, 0.3>, 0.6 }"},
    {Kind::Solid, "cone { -y, 1, <0.2, 1, 0>, 0.2 }"},
    {Kind::Solid, "plane { <1, 2, 3>, 0.2 }"},
    {Kind::Solid, "torus { 1, 0.35 }"},
    {Kind::Solid, "quadric { <1, 2, 3>, 0, <0.2, 0, 0>, -1 }"},
    {Kind::Solid, "quadric { <1, -1, 1>, <0.2, 0, 0.1>, 0, -0.3 }"},
    {Kind::Sheet, "cylinder { -y, y, 0.8 open }"},
    {Kind::Sheet, "disc { 0, <1, 1, 0.3>, 1.3, 0.4 }"},
    {Kind::Sheet, "triangle { <-1.5, -1, 0>, <1.5, -1, 0.5>, <0, 1.5, -0.4> }"},
    {Kind::Sheet, "polygon { 6, <-1, -1>, <1, -1>, <1, 1>, <0, 0>, <-1, 1>, <-1, -1> }"},
    {Kind::Sheet,
     "bicubic_patch { type 1 u_steps 3 v_steps 3 #for (I, 0, 3) #for (J, 0, 3) <I - 1.5, sin(I * J), J - "
     "1.5> #end #end }"},
    {Kind::Solid,
     "mesh2 { vertex_vectors { 6, x, -x, y, -y, z, -z } face_indices { 8, <0,2,4>, <2,1,4>, <1,3,4>, <3,0,4>,"
     " <2,0,5>, <1,2,5>, <3,1,5>, <0,3,5> } inside_vector z scale 1.4 }"},
    {Kind::Sheet,
     "height_field { function 24, 24 { 0.5 + 0.4 * sin(7 * x) * cos(5 * y) } translate -0.5 scale 2 }"},
    {Kind::Solid,
     "blob { threshold 0.4 sphere { -0.5 * x, 1.2, 1 } cylinder { 0, <1, 0.5, 0>, 0.8, 1 } sphere { y, 0.7, "
     "-1 } }"},
    {Kind::Solid,
     "lathe { cubic_spline 7, <0.3, 0>, <0.6, -1>, <1.2, 0>, <0.6, 1>, <0.3, 0>, <0.6, -1>, <1.2, 0> }"},
    {Kind::Solid, "sor { 6, <1, -2>, <1, -1>, <0.5, -0.3>, <0.9, 0.4>, <0.6, 1>, <0.6, 2> }"},
    {Kind::Solid,
     "prism { quadratic_spline -1, 1, 6, <-1, 1>, <-1, -1>, <1, -1>, <1, 1>, <-1, 1>, <-1, -1> }"},
    {Kind::Solid,
     "prism { conic_sweep 0.3, 1.3, 4, <-1, -1>, <1, -1>, <0, 1>, <-1, -1> translate -0.8 * y }"},
    {Kind::Solid, "sphere_sweep { linear_spline 3, -x, 0.5, y, 0.3, <1, 0, 0.5>, 0.6 }"},
    {Kind::Solid, "sphere_sweep { cubic_spline 5, -2 * x, 0.4, -x, 0.5, y, 0.4, x, 0.5, <2, 0, 1>, 0.4 }"},
    {Kind::Solid, "ovus { 1, 0.6 translate -0.3 * y }"},
    {Kind::Solid, "text { ttf \"DejaVuSans.ttf\" \"B8\" 0.4, 0 translate <-0.65, -0.35, -0.2> scale 2.5 }"},
    {Kind::Solid, "superellipsoid { <0.3, 0.6> }"},
    {Kind::Solid, "polynomial { 4, xyz(4, 0, 0): 1, xyz(0, 4, 0): 2, xyz(0, 0, 2): 1, xyz(0, 0, 0): -1 }"},
    {Kind::Solid,
     "polynomial { 6, xyz(6, 0, 0): 1, xyz(0, 4, 0): 2, xyz(1, 1, 1): 1, xyz(0, 0, 2): 1, xyz(0, 0, 0): -1 "
     "}"},
    {Kind::Solid,
     "intersection { polynomial { 3, xyz(3, 0, 0): 1, xyz(1, 0, 2): -3, xyz(0, 1, 0): 1 } box { -1, 1 } }"},
    {Kind::Solid, "tanglecube { scale 0.6 }"},
    {Kind::Solid,
     "isosurface { function { x * x + 2 * y * y + z * z - 1 + 0.2 * sin(4 * x) } contained_by { box { -1.5, "
     "1.5 } }"
     " max_gradient 9 accuracy 1e-6 all_intersections }"},
    {Kind::Sheet,
     "parametric { function { u } function { sin(u * v) } function { v } <-1, -1>, <1, 1> contained_by { box "
     "{ -2, 2 } } }"},
    {Kind::Sheet, "julia_fractal { <-0.083, 0, -0.83, -0.025> max_iteration 4 precision 100 }"},
    {Kind::Sheet, "mandelbulb { iterations 3 }"},
    {Kind::Solid,
     "difference { box { -1, 1 } #for (I, -2, 2) cylinder { <I / 3, -2, 0>, <I / 3, 2, 0>, 0.2 } #end }"},
    {Kind::Solid, "intersection { sphere { 0, 1.3 } plane { x, 0.5 } torus { 0.9, 0.4 inverse } }"},
    {Kind::Solid, "merge { #for (I, 0, 5) sphere { 0.8 * x, 0.6 rotate 60 * I * y } #end }"},
    {Kind::Solid,
     "difference { sphere { 0, 1.3 } union { box { 0, 2 } difference { sphere { 0, 1 } box { -0.4, 0.4 } } } "
     "}"},
    {Kind::Sheet, "sphere { 0, 1.2 clipped_by { plane { y, 0.3 } } }"},
};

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
  for (const Sample& sample : samples) {
    for (const double scale : {1e-4, 1.0, 1e8}) {
      INFO(sample.text << " at scale " << scale);
      Subject subject(sample, scale, copies);
      check(sample, subject);
    }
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
