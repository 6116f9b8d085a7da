#include "preview/editor/cage.h"

namespace sdl::preview {
namespace {

constexpr std::size_t most_corners = 120;

/// In rising order. Those that share a position count as one.
std::vector<std::uint32_t> nearest_vertices(const Reading& reading, std::uint32_t shape, const Vec3& near,
                                            const std::map<std::uint32_t, std::uint32_t>& name_of,
                                            bool& is_partial) {
  std::vector<std::pair<double, std::uint32_t>> ranked;
  for (std::uint32_t index = 0, count = reading.vertex_count(shape); index < count; ++index) {
    const double distance = length_squared(reading.position({shape, index}) - near);
    if (std::isfinite(distance)) ranked.emplace_back(name_of.contains(index) ? -1 : distance, index);
  }
  const auto last = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(ranked.size(), 50 * most_corners));
  std::partial_sort(ranked.begin(), last, ranked.end());

  std::set<std::array<double, 3>> positions;
  std::vector<std::uint32_t> taken;
  for (auto entry = ranked.begin(); entry != last; ++entry) {
    const Vec3 p = reading.position({shape, entry->second});
    if (positions.size() < most_corners) positions.insert({p.x, p.y, p.z});
    if (positions.contains({p.x, p.y, p.z})) taken.push_back(entry->second);
  }
  is_partial = taken.size() < ranked.size();
  std::sort(taken.begin(), taken.end());
  return taken;
}

template <class Join>
void for_each_edge(const Reading& reading, std::uint32_t shape, const Join& join) {
  const Provenance::WrittenShape& written = reading.provenance().shapes[shape];
  const std::uint32_t count = reading.vertex_count(shape);
  if (written.points->patch) {
    for (std::uint32_t i = 0; i < count; ++i) {
      if (i % 4 < 3) join(i, i + 1);
      if (i + 4 < count) join(i, i + 4);
    }
  } else if (const Mesh* const mesh = written.shape.as<Mesh>()) {
    for (const IndexTriple& face : mesh->positions.indices) {
      for (int corner = 0; corner < 3; ++corner) join(face[corner], face[(corner + 1) % 3]);
    }
  } else {
    // An outline ends where its first point comes again.
    for (std::uint32_t i = 0, first = 0; i < count; ++i) {
      if (i > first && reading.position({shape, i}) == reading.position({shape, first})) {
        first = i + 1;
      } else {
        join(i, i + 1 < count ? i + 1 : first);
      }
    }
  }
}

}  // namespace

Cage Cage::around(const Reading& reading, std::uint32_t shape, const Vec3& near, const Names& names) {
  Cage cage;
  if (reading.vertex_count(shape) == 0) return cage;
  std::map<std::uint32_t, std::uint32_t> name_of;
  for (const auto& [name, vertex] : names) {
    if (vertex) name_of[*vertex] = name;
  }
  std::uint32_t free_name =
      std::max(reading.vertex_count(shape), names.empty() ? 0 : names.rbegin()->first + 1);
  constexpr std::uint32_t none = ~0U;
  std::vector<std::uint32_t> corner_of(reading.vertex_count(shape), none);
  std::map<std::array<double, 3>, std::uint32_t> corner_at;
  for (const std::uint32_t vertex : nearest_vertices(reading, shape, near, name_of, cage.is_partial)) {
    const Vec3 p = reading.position({shape, vertex});
    const auto [entry, is_new] = corner_at.try_emplace({p.x, p.y, p.z}, cage.corners.size());
    corner_of[vertex] = entry->second;
    const VertexSource source = reading.source({shape, vertex});
    if (is_new) cage.corners.push_back({vertex, names.contains(vertex) ? free_name++ : vertex, source});
    if (name_of.contains(vertex)) cage.corners[entry->second].name = name_of[vertex];
    if (!source.obstacle.empty()) cage.corners[entry->second].source = source;
  }
  std::set<std::array<std::uint32_t, 2>> edges;
  for_each_edge(reading, shape, [&](std::uint32_t from, std::uint32_t to) {
    const auto [low, high] = std::minmax(corner_of[from], corner_of[to]);
    if (low != high && high != none) edges.insert({low, high});
  });
  cage.edges.assign(edges.begin(), edges.end());
  return cage;
}

}  // namespace sdl::preview
