#include "preview/editor/reshaper.h"

#include "geometry/shapes/polygon.h"
#include "geometry/shapes/triangle.h"
#include "interpreter/json/scene.h"

namespace sdl::preview {
namespace {

/// The arena made the shape as a variable, and only rays see it as a constant.
template <class S>
S& writable(const Shape& shape) {
  return *const_cast<S*>(shape.as<S>());
}

}  // namespace

bool Reshaper::apply(const Positions& wanted) {
  std::map<std::uint32_t, Positions> changes;
  for (const auto& [vertex, position] : applied_) {
    if (!wanted.contains(vertex)) changes[vertex.shape][vertex] = reading_.position(vertex);
  }
  for (const auto& [vertex, position] : wanted) {
    const auto old = applied_.find(vertex);
    if (old == applied_.end() || old->second != position) changes[vertex.shape][vertex] = position;
  }
  for (const auto& [shape, own] : changes) change(shape, own, wanted);
  applied_ = wanted;
  return !changes.empty();
}

void Reshaper::apply_to_new_shape(Positions wanted) {
  change(wanted.begin()->first.shape, wanted, wanted);
  applied_.merge(wanted);
}

bool Reshaper::is_centred(std::uint32_t shape) const {
  const Provenance::WrittenShape& written = reading_.provenance().shapes[shape];
  return written.points && (written.points->is_centred ||
                            (written.keyword == Keyword::mesh2 && is_json_scene(reading_.scene_file())));
}

Box3 Reshaper::extent(std::uint32_t shape, const std::optional<Vec3f>& except) const {
  const Provenance::WrittenShape& written = reading_.provenance().shapes[shape];
  const CornerValues<Vec3f>& positions = written.shape.as<Mesh>()->positions;
  Box3 box;
  const auto add = [&](const Vec3f& position) {
    if (position != except && is_finite(position)) box.add(position);
  };
  // `centered` goes by the faces, and a JSON scene by its list of vertices.
  if (!written.points->is_centred) {
    std::for_each(positions.values.begin(), positions.values.end(), add);
    return box;
  }
  for (const IndexTriple& face : positions.indices) {
    for (const std::uint32_t corner : face) add(positions.values[corner]);
  }
  return box;
}

Vec3 Reshaper::against_centring(VertexId vertex, const Vec3& wanted) const {
  if (!is_centred(vertex.shape)) return wanted;
  const Provenance::WrittenShape& written = reading_.provenance().shapes[vertex.shape];
  const Box3 others = extent(vertex.shape, written.shape.as<Mesh>()->positions.values[vertex.index]);
  if (others.empty()) return wanted;
  const Vec3 among_others =
      wanted - written.points->mesh_origin - extent(vertex.shape).centre() + others.centre();
  // Beyond the others, the centre follows it half way.
  return written.points->mesh_origin + 2.0 * among_others - glm::clamp(among_others, others.min, others.max);
}

void Reshaper::change(std::uint32_t shape, const Positions& changes, const Positions& wanted) {
  const Keyword keyword = reading_.provenance().shapes[shape].keyword;
  keyword == Keyword::mesh || keyword == Keyword::mesh2 ? refit(shape, changes) : remake(shape, wanted);
}

void Reshaper::refit(std::uint32_t shape, const Positions& changes) {
  const Provenance::WrittenShape& written = reading_.provenance().shapes[shape];
  Mesh& mesh = writable<Mesh>(written.shape);
  Storage& storage = storage_[shape];
  if (!storage.triangles) {
    storage.positions.assign(mesh.positions.values.begin(), mesh.positions.values.end());
    storage.triangles.emplace(mesh.triangles, mesh.positions.indices);
    mesh.positions.values = storage.positions;
    if (is_centred(shape)) storage.centre = mesh.origin + extent(shape).centre();
  }
  for (const auto& [vertex, position] : changes) {
    storage.positions[vertex.index] = position - written.points->mesh_origin;
  }
  mesh.triangles = storage.triangles->refit(storage.positions);
  if (is_centred(shape)) mesh.origin = storage.centre - extent(shape).centre();
}

void Reshaper::remake(std::uint32_t shape, const Positions& wanted) {
  const Provenance::WrittenShape& written = reading_.provenance().shapes[shape];
  std::vector<Vec3> points;
  for (std::uint32_t index = 0; index < reading_.vertex_count(shape); ++index) {
    const auto moved = wanted.find({shape, index});
    points.push_back(moved != wanted.end() ? moved->second : reading_.position({shape, index}));
  }
  Arena& arena = storage_[shape].arena.emplace();

  if (written.shape.as<Triangle>() != nullptr) {
    writable<Triangle>(written.shape).corners = {points[0], points[1], points[2]};
  } else if (written.shape.as<Polygon>() != nullptr) {
    Polygon& polygon = writable<Polygon>(written.shape);
    polygon.edges = {};  // It vanishes while its points lie on a line.
    polygon = Polygon::through(arena, points).value_or(polygon);
  } else {
    BicubicPatch patch = *written.points->patch;
    for (std::size_t i = 0; i < points.size(); ++i) patch.rows[i / 4][i % 4] = points[i];
    // An edge keeps the steps that it took from a neighbour, unless its own bend now asks for others.
    BicubicPatch::EdgeHalvings edges = written.points->patch_edges;
    const BicubicPatch::EdgeHalvings before = written.points->patch->edge_halvings();
    const BicubicPatch::EdgeHalvings now = patch.edge_halvings();
    for (int i = 0; i < 4; ++i) edges[i] = now[i] == before[i] ? edges[i] : now[i];
    writable<Mesh>(written.shape) = Mesh::from(arena, patch.tessellate(edges));
  }
}

}  // namespace sdl::preview
