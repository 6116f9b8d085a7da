#include "geometry/shapes/bicubic_patch.h"

#include <string_view>

namespace sdl {
namespace {

using Curve = BicubicPatch::Curve;

/// The terms are paired so that the curve gives the very same points when it is written backwards.
Vec3 point_on(const Curve& curve, double t) {
  const double s = 1 - t;
  return (s * s * s * curve[0] + t * t * t * curve[3]) + 3 * s * t * (s * curve[1] + t * curve[2]);
}

Vec3 tangent_of(const Curve& curve, double t) {
  const double s = 1 - t;
  return s * s * (curve[1] - curve[0]) + 2 * s * t * (curve[2] - curve[1]) + t * t * (curve[3] - curve[2]);
}

/// The patch along one value of u.
struct Section {
  Curve points;
  Curve tangents;  ///< Toward the last row.

  Section(const std::array<Curve, 4>& columns, double u) {
    for (int i = 0; i < 4; ++i) {
      points[i] = point_on(columns[i], u);
      tangents[i] = tangent_of(columns[i], u);
    }
  }

  /// Zero where the patch is pinched to a point or a line.
  Vec3 normal(double v) const {
    const Vec3 across = point_on(tangents, v);
    const Vec3 along = tangent_of(points, v);
    const Vec3 normal = cross(across, along);
    const bool pinched =
        length_squared(normal) <= 1e-20 * square(length_squared(across) + length_squared(along));
    return pinched ? Vec3(0) : unit_or(normal, Vec3(0));
  }
};

/// How often a curve must be halved for its chords to stay close to it.
int halvings(const Curve& curve, double flatness, int most) {
  if (!(flatness > 0)) return most;
  const double bend = std::max(length((curve[0] + curve[2]) - 2.0 * curve[1]),
                               length((curve[1] + curve[3]) - 2.0 * curve[2]));
  // A chord strays by at most 3/4 of the bend. The margin keeps us no coarser than POV-Ray's own test does.
  constexpr double margin = 4;
  int count = 0;
  for (double error = margin * bend; count < most && error > flatness; error /= 4) ++count;
  return count;
}

/// How one direction of the patch is cut.
struct Division {
  std::uint32_t pieces;
  std::uint32_t first_edge_stride;  ///< An edge that is flatter than the rest uses fewer of the points.
  std::uint32_t last_edge_stride;

  Division(const std::array<Curve, 4>& curves, double flatness, int steps, int least,
           std::span<const int> edges) {
    int count = std::max({std::min(least, steps), edges[0], edges[1]});
    for (const Curve& curve : curves) count = std::max(count, halvings(curve, flatness, steps));
    pieces = 1U << count;
    first_edge_stride = pieces >> edges[0];
    last_edge_stride = pieces >> edges[1];
  }

  /// Moves a point of an edge to the nearest one in use.
  std::uint32_t snap(std::uint32_t index, bool on_first_edge, bool on_last_edge) const {
    const std::uint32_t stride = on_first_edge ? first_edge_stride : on_last_edge ? last_edge_stride : 1;
    return (index + stride / 2) / stride * stride;
  }
};

std::vector<IndexTriple> grid_faces(const Division& u, const Division& v) {
  const auto vertex = [&](std::uint32_t i, std::uint32_t j) {
    return u.snap(i, j == 0, j == v.pieces) * (v.pieces + 1) + v.snap(j, i == 0, i == u.pieces);
  };
  std::vector<IndexTriple> faces;
  faces.reserve(std::size_t{2} * u.pieces * v.pieces);
  for (std::uint32_t i = 0; i < u.pieces; ++i) {
    for (std::uint32_t j = 0; j < v.pieces; ++j) {
      faces.push_back({vertex(i, j), vertex(i, j + 1), vertex(i + 1, j + 1)});
      faces.push_back({vertex(i, j), vertex(i + 1, j + 1), vertex(i + 1, j)});
    }
  }
  return faces;
}

std::array<Curve, 4> columns_of(const std::array<Curve, 4>& rows) {
  std::array<Curve, 4> columns;
  for (int i = 0; i < 4; ++i) columns[i] = {rows[0][i], rows[1][i], rows[2][i], rows[3][i]};
  return columns;
}

std::array<Curve, 4> edges_of(const std::array<Curve, 4>& rows) {
  const std::array<Curve, 4> columns = columns_of(rows);
  return {rows[0], rows[3], columns[0], columns[3]};
}

/// The same for the curve written backwards.
std::size_t hash_of(const Curve& curve, const Transform& placement) {
  std::size_t sum = 0;
  for (const int end : {0, 3}) {
    // Adding zero turns -0 into 0.
    const Vec3 half[] = {placement.point(curve[end]) + 0.0, placement.point(curve[end == 0 ? 1 : 2]) + 0.0};
    sum += std::hash<std::string_view>()({reinterpret_cast<const char*>(half), sizeof half});
  }
  return sum;
}

}  // namespace

BicubicPatch::EdgeHalvings BicubicPatch::edge_halvings() const {
  const std::array<Curve, 4> edges = edges_of(rows);
  EdgeHalvings counts;
  for (int i = 0; i < 4; ++i) counts[i] = halvings(edges[i], flatness, i < 2 ? v_steps : u_steps);
  return counts;
}

BicubicPatch::EdgeHalvings PatchSeams::join(const BicubicPatch& patch, const Transform& placement) {
  BicubicPatch::EdgeHalvings counts = patch.edge_halvings();
  const std::array<Curve, 4> edges = edges_of(patch.rows);
  std::size_t patch_hash = 0;
  for (const Curve& edge : edges) patch_hash += hash_of(edge, placement);
  for (int i = 0; i < 4; ++i) {
    const bool is_collapsed = std::count(edges[i].begin(), edges[i].end(), edges[i][0]) == 4;
    if (is_collapsed) continue;
    const auto seam = open_.try_emplace(hash_of(edges[i], placement), Seam{patch_hash, counts[i]}).first;
    if (seam->second.patch_hash == patch_hash) {
      seam->second.halvings = counts[i];  // The same patch made again is no neighbour.
    } else {
      counts[i] = seam->second.halvings;
      open_.erase(seam);
    }
  }
  return counts;
}

MeshSource BicubicPatch::tessellate(const EdgeHalvings& edges) const {
  const std::array<Curve, 4> columns = columns_of(rows);
  // A patch of straight rows and columns may still be twisted, which bends its diagonals.
  const int for_twist = std::max(
      halvings({rows[0][0], rows[1][1], rows[2][2], rows[3][3]}, flatness, std::max(u_steps, v_steps)),
      halvings({rows[0][3], rows[1][2], rows[2][1], rows[3][0]}, flatness, std::max(u_steps, v_steps)));
  const Division u_division(columns, flatness, u_steps, for_twist, std::span(edges).last(2));
  const Division v_division(rows, flatness, v_steps, for_twist, std::span(edges).first(2));

  MeshSource mesh{.normals = {.follows_positions = true}, .uvs = {.follows_positions = true}};
  const std::size_t vertex_count = (std::size_t{u_division.pieces} + 1) * (v_division.pieces + 1);
  mesh.positions.values.reserve(vertex_count);
  mesh.normals.values.reserve(vertex_count);
  mesh.uvs.values.reserve(vertex_count);
  for (std::uint32_t i = 0; i <= u_division.pieces; ++i) {
    const double u = static_cast<double>(i) / u_division.pieces;
    const Section section(columns, u);
    for (std::uint32_t j = 0; j <= v_division.pieces; ++j) {
      const double v = static_cast<double>(j) / v_division.pieces;
      Vec3 normal = section.normal(v);
      // A collapsed edge has no normal of its own; the surface just beside it has.
      constexpr double inward = 1e-3;
      if (normal == Vec3(0))
        normal = Section(columns, glm::mix(u, 0.5, inward)).normal(glm::mix(v, 0.5, inward));
      mesh.positions.values.push_back(point_on(section.points, v));
      mesh.normals.values.emplace_back(normal);
      mesh.uvs.values.emplace_back(
          glm::mix(glm::mix(corner_uvs[0], corner_uvs[1], v), glm::mix(corner_uvs[3], corner_uvs[2], v), u));
    }
  }
  mesh.positions.indices = grid_faces(u_division, v_division);
  return mesh;
}

}  // namespace sdl
