#include "geometry/shapes/mesh.h"

#include "core/memory/arena.h"
#include "geometry/casting/sheared_ray.h"
#include "geometry/shapes/painting.h"

namespace sdl {
namespace {

/// Zero wherever floats are fine enough without an offset. Meshes that meet then round their common corners
/// alike, and no crack opens between them.
Vec3 choose_origin(const CornerList<Vec3>& positions) {
  Box3 box;
  for (const Vec3& position : positions.values) {
    if (is_finite(position)) box.add(position);
  }
  if (box.empty()) return Vec3(0);
  const double size = max_component(box.size());
  const double typical_edge = size / std::sqrt(static_cast<double>(positions.indices.size()) + 1);
  constexpr double edges_within_float_precision = 2048;  // Rounding stays near 1e-4 of an edge.
  const double distance = max_component(abs(box.centre()));
  return distance <= std::max(size, edges_within_float_precision * typical_edge) ? Vec3(0) : box.centre();
}

std::span<const IndexTriple> store_indices(Arena& arena, std::vector<IndexTriple> indices) {
  // Patches and one-triangle meshes come by the thousand, all with the same few lists.
  constexpr std::size_t often_repeated = 2048;
  if (indices.size() <= often_repeated) return arena.intern_list(std::move(indices));
  return arena.adopt(std::move(indices));
}

/// Adds the null entry that stands for the object's texture, if any face shows that.
void complete(CornerList<const Texture*>& textures, std::size_t face_count) {
  if (textures.values.empty() || textures.follows_positions) return;
  if (textures.indices.size() < face_count ||
      std::count(textures.indices.begin(), textures.indices.end(), no_indices) > 0) {
    textures.values.push_back(nullptr);
  }
}

}  // namespace

template <class Value>
CornerValues<Value> store_corners(Arena& arena, CornerList<Value> list, std::span<const IndexTriple> faces) {
  if (list.values.empty()) return {};
  const bool shares = list.follows_positions ||
                      std::equal(faces.begin(), faces.end(), list.indices.begin(), list.indices.end());
  return {arena.adopt(std::move(list.values)),
          shares ? faces : store_indices(arena, std::move(list.indices))};
}

template CornerValues<Vec2f> store_corners(Arena&, CornerList<Vec2f>, std::span<const IndexTriple>);
template CornerValues<glm::vec4> store_corners(Arena&, CornerList<glm::vec4>, std::span<const IndexTriple>);

Mesh Mesh::from(Arena& arena, MeshSource source) {
  Mesh mesh{.origin = choose_origin(source.positions)};
  std::vector<Vec3f> relative;
  relative.reserve(source.positions.values.size());
  for (const Vec3& position : source.positions.values) relative.emplace_back(position - mesh.origin);
  source.positions.values = std::vector<Vec3>();

  const std::span<const IndexTriple> faces = store_indices(arena, std::move(source.positions.indices));
  mesh.positions = {arena.adopt(std::move(relative)), faces};
  mesh.normals = store_corners(arena, std::move(source.normals), faces);
  mesh.uvs = store_corners(arena, std::move(source.uvs), faces);
  complete(source.textures, faces.size());
  mesh.face_textures = store_corners(arena, std::move(source.textures), faces);
  mesh.triangles = TriangleTree::over(arena, mesh.positions.values, faces);
  return mesh;
}

SDL_KERNEL bool Mesh::contains(const Vec3& point) const {
  return inside_direction != Vec3(0) && bounds().contains(point) &&
         triangles.is_crossed_odd_times({point - origin, inside_direction});
}

SDL_KERNEL Surface Mesh::surface_at(const Vec3&, const Hit& hit) const {
  const Vec3 first(positions.at(hit.part, 0));
  const Vec3 flat = cross(Vec3(positions.at(hit.part, 2)) - first, Vec3(positions.at(hit.part, 1)) - first);
  Surface surface{flat};
  if (normals.covers(hit.part)) {
    const Vec3f& a = normals.at(hit.part, 0);
    const Vec3f& b = normals.at(hit.part, 1);
    const Vec3f& c = normals.at(hit.part, 2);
    if (equal_normals_mean_flat && a == b && a == c) return surface;
    const Vec3 smooth = between_corners<Vec3>(a, b, c, hit.local);
    // Exporters wind faces either way; the normals say which side is out.
    surface = {dot(flat, smooth) < 0 ? -flat : flat, smooth};
  }
  if (painting == nullptr) return surface;
  const Vec3 tilted =
      painting->tilted(surface.smooth_normal != Vec3(0) ? surface.smooth_normal : flat, positions, hit);
  return tilted != Vec3(0) ? Surface{surface.normal, tilted} : surface;
}

SDL_KERNEL Vec2 Mesh::uv_at(const Vec3&, const Hit& hit) const {
  if (!uvs.covers(hit.part)) return Vec2(0);
  return between_corners<Vec2>(uvs.at(hit.part, 0), uvs.at(hit.part, 1), uvs.at(hit.part, 2), hit.local);
}

SDL_KERNEL void Mesh::textures_at(const Vec3&, const Hit& hit, TextureMix& mix) const {
  if (!face_textures.covers(hit.part)) {
    mix.add(nullptr, 1);
    return;
  }
  const Vec3f weights(1 - hit.local.x - hit.local.y, hit.local.x, hit.local.y);
  for (int corner = 0; corner < 3; ++corner) {
    mix.add(face_textures.at(hit.part, corner), std::max(component(weights, corner), 0.0F));
  }
}

std::span<const Texture* const> Mesh::textures() const {
  return painting != nullptr ? std::span(&painting->summary, 1) : face_textures.values;
}

}  // namespace sdl
