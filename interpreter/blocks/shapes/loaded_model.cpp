#include "interpreter/blocks/shapes/loaded_model.h"

#include <unordered_map>
#include <utility>

#include "interpreter/blocks/shapes/meshes.h"

namespace sdl {
namespace {

using ModelBody = MeshFile::Body;

template <class Value>
void copy_faces(const CornerList<Value>& from, const ModelBody& whole, std::span<const std::uint32_t> faces,
                CornerList<Value>& to) {
  if (from.values.empty()) return;
  const std::vector<IndexTriple>& indices = from.follows_positions ? whole.positions.indices : from.indices;
  // A small part of a large body must not pay for all its values.
  const bool is_small = 16 * faces.size() < from.values.size();
  std::unordered_map<std::uint32_t, std::uint32_t> few_numbers;
  std::vector<std::uint32_t> all_numbers(is_small ? 0 : from.values.size());
  for (std::size_t place = 0; place < faces.size(); ++place) {
    if (faces[place] >= indices.size() || indices[faces[place]] == no_indices) continue;
    IndexTriple corners = indices[faces[place]];
    for (std::uint32_t& corner : corners) {
      std::uint32_t& count = is_small ? few_numbers[corner] : all_numbers[corner];
      if (count == 0) {
        to.values.push_back(from.values[corner]);
        count = to.values.size();
      }
      corner = count - 1;
    }
    to.assign(place, corners);
  }
}

ModelBody part_of_body(const ModelBody& whole, std::span<const std::uint32_t> faces) {
  ModelBody part{.placements = whole.placements};
  ModelBody::for_each_list([&](const auto& from, auto& to) { copy_faces(from, whole, faces, to); }, whole,
                           part);
  for (const std::uint32_t face : faces) {
    if (face < whole.materials.size()) part.materials.push_back(whole.materials[face]);
  }
  return part;
}

/// The areas of a closed surface's faces cancel out, along their normals.
bool is_closed(const ModelBody& body, std::span<const std::uint32_t> faces) {
  Vec3 sum(0);
  double total = 0;
  for (const std::uint32_t face : faces) {
    const auto corner = [&](int which) { return body.positions.values[body.positions.indices[face][which]]; };
    const Vec3 area = cross(corner(1) - corner(0), corner(2) - corner(0));
    sum += area;
    total += length(area);
  }
  return length(sum) < 1e-3 * total;
}

/// Scans lie on surfaces, which spheres of this size about cover.
double usual_point_radius(std::span<const Vec3> points) {
  Box3 box;
  for (const Vec3& point : points) {
    if (fits_mesh(point)) box.add(point);
  }
  const double size = box.empty() ? 0 : length(box.size());
  return size > 0 ? size * std::min(0.02, 0.7 / std::sqrt(static_cast<double>(points.size()))) : 1;
}

}  // namespace

LoadedModel::Source::Source(std::optional<std::filesystem::path> path) : found(std::move(path)) {
  std::error_code missing;
  written = std::filesystem::last_write_time(found.value_or(""), missing);
  size = std::filesystem::file_size(found.value_or(""), missing);
}

LoadedModel::LoadedModel(const std::filesystem::path& path, Options options, const FindFile& find_file) {
  const FindFile noting = [&](const std::filesystem::path& source) {
    return sources_.try_emplace(source, find_file(source)).first->second.found;
  };
  noting(path);
  file = read_mesh_file(
      path, noting, {.copies_instances = options.is_one_mesh, .expects_points = options.point_radius > 0});
  for (ModelBody& body : std::exchange(file.bodies, {})) {
    const std::vector<Vec3>& positions = body.positions.values;
    has_lost_vertices = has_lost_vertices || !std::all_of(positions.begin(), positions.end(), fits_mesh);
    if (body.face_count() == 0) {
      add_points(std::move(body), options.point_radius);
    } else {
      add_faces(std::move(body), !options.is_one_mesh);
    }
  }
}

bool LoadedModel::is_current(const FindFile& find_file) const {
  return std::all_of(sources_.begin(), sources_.end(),
                     [&](const auto& source) { return Source(find_file(source.first)) == source.second; });
}

std::shared_ptr<const ImageFile> LoadedModel::inner_image(int number) {
  const std::scoped_lock lock(images_mutex_);
  std::shared_ptr<const ImageFile>& image = inner_images_[number];
  if (!image) {
    image = std::make_shared<const ImageFile>(decode_image(file.images[number].bytes));
    file.images[number].bytes = std::string();
  }
  return image;
}

void LoadedModel::add_points(ModelBody body, double radius) {
  const std::vector<Vec3>& positions = body.positions.values;
  if (!(radius > 0)) radius = usual_point_radius(positions);
  points = PointCloud::of(arena_, positions, {}, {&radius, 1});
  for (glm::vec4& color : body.colors.values) color.a = 1;
  parts.push_back(
      {.painting = {.colors = {arena_.adopt(std::move(body.colors.values))}}, .placements = body.placements});
}

void LoadedModel::add_faces(ModelBody body, bool may_split) {
  // The faces of each glass, by its material, and those that glow.
  constexpr std::uint32_t glowing = MeshFile::no_material - 1;
  std::map<std::uint32_t, std::vector<std::uint32_t>> groups;
  std::vector<bool> is_grouped(body.face_count());
  for (std::uint32_t face = 0; face < body.materials.size(); ++face) {
    if (body.materials[face] == MeshFile::no_material) continue;
    const ModelMaterial& material = file.materials[body.materials[face]];
    if (material.transmission == 0 && is_black(material.emission)) continue;
    groups[material.transmission > 0 ? body.materials[face] : glowing].push_back(face);
    is_grouped[face] = true;
  }
  for (const auto& [material, faces] : groups) {
    if (material != glowing && !file.materials[material].is_thick && !is_closed(body, faces))
      sheets.insert(material);
  }
  if (!may_split || groups.empty()) return add_part(std::move(body));
  for (std::uint32_t face = 0; face < is_grouped.size(); ++face) {
    if (!is_grouped[face]) groups[MeshFile::no_material].push_back(face);
  }
  if (groups.size() == 1) return add_part(std::move(body));
  std::vector<ModelBody> pieces;
  for (const auto& [material, faces] : groups) pieces.push_back(part_of_body(body, faces));
  body = {};
  for (ModelBody& piece : pieces) add_part(std::move(piece));
}

void LoadedModel::add_part(ModelBody body) {
  // A `Mesh` is wound the other way.
  ModelBody::for_each_list(
      [](auto& list) {
        for (IndexTriple& corners : list.indices) std::swap(corners[1], corners[2]);
        if (!list.follows_positions && list.indices.empty()) list.values.clear();
      },
      body);
  Part part{Mesh::from(arena_, {std::move(body.positions), std::move(body.normals), std::move(body.uvs[0])})};
  if (part.mesh.empty()) return;
  part.materials.insert(body.materials.begin(), body.materials.end());
  part.materials.erase(MeshFile::no_material);
  part.has_clear_colors = std::any_of(body.colors.values.begin(), body.colors.values.end(),
                                      [](const glm::vec4& color) { return color.a < 1; });
  const std::span<const IndexTriple> faces = part.mesh.positions.indices;
  part.painting = {.face_paints = arena_.adopt(std::move(body.materials)),
                   .colors = store_corners(arena_, std::move(body.colors), faces),
                   .tangents = store_corners(arena_, std::move(body.tangents), faces),
                   .uvs = {part.mesh.uvs}};
  for (int set = 1; set < model_uv_sets; ++set)
    part.painting.uvs[set] = store_corners(arena_, std::move(body.uvs[set]), faces);
  part.placements = std::move(body.placements);
  parts.push_back(std::move(part));
}

}  // namespace sdl
