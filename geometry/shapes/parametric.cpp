#include "geometry/shapes/parametric.h"

#include "core/limits.h"
#include "core/random.h"

namespace sdl {
namespace {

/// How far a triangle may stray from the surface, as a share of the surface's size.
constexpr double tolerance = 1e-4;

using Steps = glm::uvec2;

class Sheet {
 public:
  Sheet(const ParametricFormula& formula, const Container& container)
      : formula_(formula), container_(container) {}

  /// Doubles the steps in the direction that bends more, until cells are flat enough or too many.
  Steps choose_steps() const {
    Steps steps(16);
    while (2 * steps.x * steps.y <= limits::parametric_cells) {
      const Vec3 sag = measure_sag(steps);
      if (max_component(sag) <= tolerance) break;
      const bool twisted = sag.z > std::max(sag.x, sag.y);
      ((twisted ? steps.x < steps.y : sag.x > sag.y) ? steps.x : steps.y) *= 2;
    }
    return steps;
  }

  MeshSource tessellate(const Steps& steps) const {
    MeshSource source;
    source.normals.follows_positions = source.uvs.follows_positions = true;
    std::vector<bool> valid;
    for (unsigned j = 0; j <= steps.y; ++j) {
      for (unsigned i = 0; i <= steps.x; ++i) {
        const Vec2 share = Vec2(i, j) / Vec2(steps);
        const Vec3 point = point_at(share);
        // A point far outside the container would cost the mesh its precision.
        valid.push_back(container_.box.padded(100 * max_component(container_.box.size())).contains(point));
        source.positions.values.push_back(valid.back() ? point : container_.box.centre());
        source.normals.values.emplace_back(normal_at(share, 1e-3 / Vec2(steps)));
        source.uvs.values.emplace_back(parameters_at(share));
      }
    }
    const auto add_face = [&](const IndexTriple& face) {
      if (valid[face[0]] && valid[face[1]] && valid[face[2]]) source.positions.indices.push_back(face);
    };
    for (unsigned j = 0; j < steps.y; ++j) {
      for (unsigned i = 0; i < steps.x; ++i) {
        const std::uint32_t below = j * (steps.x + 1) + i;
        const std::uint32_t above = below + steps.x + 1;
        add_face({below, below + 1, above + 1});
        add_face({below, above + 1, above});
      }
    }
    return source;
  }

 private:
  // A `share` is a place in the rectangle of u and v, from 0 to 1 each way.
  Vec2 parameters_at(const Vec2& share) const { return mix(formula_.low, formula_.high, share); }

  Vec3 point_at(const Vec2& share) const {
    const Vec3 arguments(parameters_at(share), 0);
    const auto& [x, y, z] = formula_.coordinates;
    return {evaluate(*x, arguments), evaluate(*y, arguments), evaluate(*z, arguments)};
  }

  /// Taken a little inside the rectangle, whose edges are often poles.
  Vec3 normal_at(const Vec2& share, const Vec2& step) const {
    const Vec2 inside = clamp(share, step, 1.0 - 2.0 * step);
    const Vec3 point = point_at(inside);
    return unit_or(
        cross(point_at(inside + Vec2(step.x, 0)) - point, point_at(inside + Vec2(0, step.y)) - point),
        Vec3(0));
  }

  /// The most that sampled cells sag along u, along v and across, relative to the surface's size.
  Vec3 measure_sag(const Steps& steps) const {
    const Vec2 half = 0.5 / Vec2(steps);
    const Vec2 reaches[] = {{half.x, 0}, {0, half.y}, half};
    Random random;
    Box3 extent;
    Vec3 sag(0);
    for (int i = 0; i < 256; ++i) {
      const Vec2 middle = mix(half, 1.0 - half, random.uniform_pair());
      const Vec3 point = point_at(middle);
      if (!container_.box.contains(point)) continue;
      extent.add(point);
      const Vec3 normal = normal_at(middle, 1e-3 * half);
      for (int way = 0; way < 3; ++way) {
        const Vec3 gap = 0.5 * (point_at(middle - reaches[way]) + point_at(middle + reaches[way])) - point;
        // An edge that cuts a corner within the surface shows only at the rim.
        sag[way] = std::max(sag[way], std::max(std::abs(dot(gap, normal)), 0.25 * length(gap)));
      }
    }
    return extent.empty() ? Vec3(1) : sag / length(extent.size());
  }

  const ParametricFormula& formula_;
  const Container& container_;
};

}  // namespace

Parametric Parametric::from(Arena& arena, const ParametricFormula& formula, const Container& container) {
  const Sheet sheet(formula, container);
  // The margin keeps a surface that touches or lies in its container's wall.
  const Container loose{container.box.padded(1e-6 * max_component(container.box.size())), container.round};
  return {Mesh::from(arena, sheet.tessellate(sheet.choose_steps())), loose};
}

void Parametric::for_each_hit(const Ray& ray, HitSink& sink) const {
  const Interval span = container.span(ray);
  Interval rest{std::max(span.from, sink.range().from), std::min(span.to, sink.range().to)};
  while (!rest.empty()) {
    HitSink nearest(ray, rest);
    mesh.for_each_hit(ray, nearest);
    const Hit& hit = nearest.hit();
    if (hit.t == infinity || sink.offer(hit.t, hit.part, hit.local)) return;
    rest.from = hit.t;
  }
}

}  // namespace sdl
