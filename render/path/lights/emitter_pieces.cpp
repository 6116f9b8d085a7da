#include "render/path/lights/emitter_pieces.h"

#include "core/memory/arena.h"
#include "geometry/shapes/cone.h"
#include "geometry/shapes/mesh.h"
#include "geometry/shapes/polygon.h"
#include "geometry/shapes/sphere.h"
#include "geometry/shapes/triangle.h"
#include "geometry/solids/motion.h"
#include "render/path/sampler.h"
#include "render/path/scattering/material.h"

namespace sdl::path {
namespace {

using Outline = Patch::Outline;

constexpr Frame own_axes{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

Patch triangle_patch(const Vec3& a, const Vec3& b, const Vec3& c) {
  return {Outline::Triangle, a, b - a, c - a};
}

Patch patch_around(const Polygon& polygon) {
  Box3 flat;
  for (const Polygon::Edge& edge : polygon.edges) {
    flat.add(Vec3(edge.from, 0));
    flat.add(Vec3(edge.to, 0));
  }
  const auto lifted = [&](double a, double b) {
    Vec3 offset(0);
    offset[polygon.axes[0]] = a;
    offset[polygon.axes[1]] = b;
    const int dropped = 3 - polygon.axes[0] - polygon.axes[1];
    offset[dropped] = -dot(offset, polygon.normal) / polygon.normal[dropped];
    return offset;
  };
  return {Outline::Square, polygon.origin + lifted(flat.min.x, flat.min.y), lifted(flat.size().x, 0),
          lifted(0, flat.size().y)};
}

Crate crate_around(const Cone& cone) {
  const Frame axes = Frame::around(cone.axis);
  const double radius = std::max(std::abs(cone.base_radius), std::abs(cone.radius_at(cone.length)));
  return {axes, Box3::around(axes.to_local(cone.base + cone.axis * (cone.length / 2)),
                             {radius, radius, cone.length / 2})};
}

class Cutter {
 public:
  Cutter(Arena& arena, const RenderSetup& setup, const BoxedSolid& item)
      : arena_(arena), setup_(setup), solid_(*item.solid), world_box_(item.box) {
    if (solid_.object_from_world != nullptr) world_from_object_ = solid_.object_from_world->inverse();
  }

  EmitterPieces cut() {
    if (const Mesh* mesh = solid_.shape.as<Mesh>()) {
      add_faces(*mesh);
    } else if (const Target target = exact_target()) {
      add({&solid_, target}, probe({&solid_, target}, few_probes).intensity);
    } else if (const Crate crate = loose_crate(); crate.extent.finite() && !crate.extent.empty()) {
      add_crate(crate);
    }
    return std::move(pieces_);
  }

 private:
  static constexpr int few_probes = 48;

  /// What rays from all around find.
  struct Findings {
    struct Spot {
      Vec3 point;  ///< In the shape's space.
      double intensity;
    };

    std::vector<Spot> spots;
    double intensity = 0;
  };

  Target exact_target() {
    const Shape& shape = solid_.shape;
    if (const Sphere* sphere = shape.as<Sphere>(); sphere != nullptr && solid_.parent == nullptr) {
      return arena_.make(Ball{sphere->centre, std::abs(sphere->radius)});
    }
    if (const Triangle* triangle = shape.as<Triangle>()) {
      return arena_.make(triangle_patch(triangle->corners[0], triangle->corners[1], triangle->corners[2]));
    }
    if (const Disc* disc = shape.as<Disc>()) {
      const Frame axes = Frame::around(disc->normal);
      return arena_.make(
          Patch{Outline::Disc, disc->centre, axes.tangent * disc->radius, axes.bitangent * disc->radius});
    }
    if (const Polygon* polygon = shape.as<Polygon>()) return arena_.make(patch_around(*polygon));
    return {};
  }

  /// Around as much of the shape as CSG leaves.
  Crate loose_crate() const {
    if (const Cone* cone = solid_.shape.as<Cone>(); cone != nullptr && solid_.parent == nullptr)
      return crate_around(*cone);
    const Box3 whole = bounds(solid_.shape);
    if (solid_.parent == nullptr || solid_.motion != nullptr) return {own_axes, whole};
    return {own_axes, overlap(whole, world_from_object_.inverse().box(world_box_))};
  }

  /// Many emitters share a budget, since each then matters less.
  int probes_each(std::size_t pieces, int least, int most) const {
    constexpr std::size_t budget = 1 << 19;
    return std::clamp(static_cast<int>(budget / (setup_.scene.emitters.size() * pieces + 1)), least, most);
  }

  void add_faces(const Mesh& mesh) {
    pieces_.count = mesh.positions.indices.size();
    const int probes = probes_each(pieces_.count, 2, few_probes);
    for (std::uint32_t face = 0; face < pieces_.count; ++face) {
      const auto corner = [&](int i) { return mesh.origin + Vec3(mesh.positions.at(face, i)); };
      const Patch patch = triangle_patch(corner(0), corner(1), corner(2));
      const double intensity = probe({&solid_, &patch, face}, probes).intensity;
      if (intensity > 0) add({&solid_, arena_.make(patch), face}, intensity);
    }
  }

  void add_crate(const Crate& crate) {
    const Emitter whole{&solid_, arena_.make(crate)};
    const Findings first = probe(whole, few_probes);
    if (first.spots.size() >= few_probes / 3) return add(whole, first.intensity);
    add_cells(crate, probe(whole, probes_each(1, 256, 1 << 15)));
  }

  /// Most rays at a ring, a wire or a letter miss it, so they are aimed at the cells where it was found.
  void add_cells(const Crate& crate, const Findings& findings) {
    const Vec3 size = crate.extent.size();
    const double along_longest =
        std::clamp(std::sqrt(static_cast<double>(findings.spots.size())) / 3, 1.0, 24.0);
    const double longest = std::max(max_component(size), 1e-300);
    const Grid& grid =
        *(pieces_.grid = arena_.make(Grid{crate, max(ceil(size * (along_longest / longest)), 1.0)}));
    pieces_.count = static_cast<std::size_t>(grid.counts.x) * grid.counts.y * grid.counts.z;
    // Each spot is blurred a little, for the cells that the surface only grazes.
    const Vec3 blur = 0.15 * size / Vec3(grid.counts);
    std::vector<double> intensities(pieces_.count);
    for (const Findings::Spot& spot : findings.spots) {
      for (int corner = 0; corner < 8; ++corner) {
        const Vec3 side = Vec3(corner & 1, corner >> 1 & 1, corner >> 2) * 2.0 - 1.0;
        intensities[grid.cell_at(spot.point + crate.axes.to_world(side * blur))] += spot.intensity / 8;
      }
    }
    for (std::uint32_t cell = 0; cell < pieces_.count; ++cell) {
      if (intensities[cell] > 0) add({&solid_, arena_.make(grid.cell(cell)), cell, 8}, intensities[cell]);
    }
  }

  Box3 box_at_rest(const Emitter& emitter) const {
    Box3 box;
    emitter.target.visit([&](const auto& target) { box = world_from_object_.box(target.bounds()); });
    return box;
  }

  /// Light that arrives at a distance, times its square, is the intensity.
  Findings probe(const Emitter& emitter, int count) const {
    const Box3 box = box_at_rest(emitter);
    const double distance = 2 * length(box.size());
    const Volumes outside{};
    Findings findings;
    for (int i = 0; i < count; ++i) {
      const Sampler sampler(0, i);
      const Vec3 from = box.centre() + distance * square_to_sphere(sampler.pair(Draw::Direction));
      const Ray ray{from, emitter.aim(from, 0, sampler.pair(Draw::EmitterPoint))};
      const Hit hit = is_finite(ray.direction) ? emitter.next_hit(ray, 0) : Hit{};
      if (!hit) continue;
      const Rgb radiance =
          PhysicalMaterial(setup_, ray, hit, outside, sampler.number(Draw::Texture)).emission();
      const double intensity =
          sum_of_magnitudes(radiance) * square(distance) / (emitter.density(ray) * count);
      if (!(intensity > 0 && intensity < infinity)) continue;
      findings.intensity += intensity;
      findings.spots.push_back({object_from_world_at(solid_, 0).point(ray.at(hit.t)), intensity});
    }
    return findings;
  }

  void add(const Emitter& emitter, double intensity) {
    Box3 box = box_at_rest(emitter);
    if (solid_.motion != nullptr) box = solid_.motion->sweep(box, setup_.scene.camera.shutter);
    if (intensity > 0 && box.finite()) pieces_.lit.push_back({emitter, box, intensity});
  }

  Arena& arena_;
  const RenderSetup& setup_;
  const Solid& solid_;
  Box3 world_box_;
  Transform world_from_object_;
  EmitterPieces pieces_;
};

}  // namespace

EmitterPieces cut_into_pieces(Arena& arena, const RenderSetup& setup, const BoxedSolid& item) {
  return Cutter(arena, setup, item).cut();
}

}  // namespace sdl::path
