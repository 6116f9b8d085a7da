#include "scene/mesh_camera.h"

#include "core/memory/arena.h"
#include "geometry/bvh/traverse.h"

namespace sdl {
namespace {

struct FacePoint {
  const MeshCamera::Part* part;
  std::uint32_t face;
  Vec3 weights{1.0 / 3};
};

SDL_KERNEL std::size_t face_count(const MeshCamera::Part& part) {
  return part.mesh->positions.indices.size();
}

SDL_KERNEL std::optional<FacePoint> nth_face(std::span<const MeshCamera::Part> parts, std::size_t index) {
  for (const MeshCamera::Part& part : parts) {
    if (index < face_count(part)) return FacePoint{&part, static_cast<std::uint32_t>(index)};
    index -= face_count(part);
  }
  return std::nullopt;
}

SDL_KERNEL std::optional<FacePoint> face_at_uv(const MeshCamera& camera, const Vec2& uv) {
  const MeshCamera::Part& part = camera.parts.front();
  std::optional<FacePoint> first;
  any_leaf_at(camera.uv_tree, {uv, 0}, [&](std::uint32_t item, std::uint32_t) {
    const std::uint32_t face = camera.uv_faces[item];
    Vec3 areas;
    for (int corner = 0; corner < 3; ++corner) {
      const Vec2 a = Vec2(part.mesh->uvs.at(face, (corner + 1) % 3)) - uv;
      const Vec2 b = Vec2(part.mesh->uvs.at(face, (corner + 2) % 3)) - uv;
      areas[corner] = a.x * b.y - a.y * b.x;
    }
    const Vec3 weights = areas / (areas.x + areas.y + areas.z);
    if (is_finite(weights) && min_component(weights) >= -1e-9 && (!first || face < first->face))
      first = {&part, face, weights};
    return false;
  });
  return first;
}

/// As in POV-Ray, whose pictures get baked onto these meshes, uv is taken at a pixel's corner, and the first
/// row of faces serves two rows of pixels.
SDL_KERNEL std::optional<FacePoint> serving_face(const MeshCamera& camera, const Vec2& size,
                                                 const Vec2& pixel, std::size_t ray) {
  using Distribution = MeshCamera::Distribution;
  if (camera.distribution == Distribution::ByUv)
    return face_at_uv(camera, {(pixel.x - 0.5) / size.x, 1 - (pixel.y - 0.5) / size.y});
  const glm::vec<2, std::size_t> whole(size);
  const glm::vec<2, std::size_t> at(glm::clamp(pixel - Vec2(0, 1), Vec2(0), size - 1.0));
  if (camera.distribution == Distribution::Joined)
    return nth_face(camera.parts, (ray * whole.y + at.y) * whole.x + at.x);
  if (camera.distribution == Distribution::MeshPerRay)
    return nth_face(camera.parts.subspan(ray, 1), at.y * whole.x + at.x);
  const std::size_t width = std::max<std::size_t>(1, whole.x / camera.parts.size());
  if (at.x / width >= camera.parts.size()) return std::nullopt;
  return nth_face(camera.parts.subspan(at.x / width, 1), at.y * width + at.x);
}

}  // namespace

void MeshCamera::index_uvs(Arena& arena) {
  const Mesh& mesh = *parts.front().mesh;
  std::vector<std::uint32_t> faces;
  std::vector<Box3> boxes;
  for (std::uint32_t face = 0; face < face_count(parts.front()); ++face) {
    if (!mesh.uvs.covers(face)) continue;
    Box3 box;
    for (int corner = 0; corner < 3; ++corner) box.add(Vec3(mesh.uvs.at(face, corner), 0));
    if (!box.finite()) continue;
    faces.push_back(face);
    boxes.push_back(box);
  }
  const BuiltBvh built = build_bvh(arena, boxes.size(), [&](std::size_t i) { return boxes[i]; });
  uv_tree = built.tree;
  uv_faces = arena.adopt(in_tree_order(faces, built.order));
}

SDL_KERNEL std::optional<Ray> MeshCamera::ray(const Vec2& picture_size, const Vec2& pixel, int ray_index,
                                              double lift, bool smooth) const {
  const std::optional<FacePoint> found = serving_face(*this, picture_size, pixel, ray_index);
  if (!found || !found->part->mesh->positions.covers(found->face)) return std::nullopt;
  const Mesh& mesh = *found->part->mesh;
  const auto corner = [&](int index) { return Vec3(mesh.positions.at(found->face, index)); };
  const auto blend = [&](const CornerValues<Vec3f>& values) {
    Vec3 sum(0);
    for (int index = 0; index < 3; ++index)
      sum += found->weights[index] * Vec3(values.at(found->face, index));
    return sum;
  };
  const bool interpolates = smooth && distribution == Distribution::ByUv && mesh.normals.covers(found->face);
  const Vec3 normal = unit_or(
      interpolates ? blend(mesh.normals) : cross(corner(2) - corner(0), corner(1) - corner(0)), Vec3(0));
  if (normal == Vec3(0)) return std::nullopt;
  return found->part->world_from_mesh.ray({mesh.origin + blend(mesh.positions) + lift * normal, normal});
}

}  // namespace sdl
