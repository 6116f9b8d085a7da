#include "io/mesh_file.h"

#include <fmt/format.h>

#include <numeric>

#include "core/error.h"
#include "core/limits.h"
#include "io/meshes/formats.h"

namespace sdl {
namespace {

struct MeshFormat {
  const char* extension;
  MeshFile (*read)(const MeshRequest&);
};

constexpr MeshFormat mesh_formats[] = {
    {".obj", read_obj}, {".stl", read_stl}, {".ply", read_ply}, {".gltf", read_gltf}, {".glb", read_gltf}};

const MeshFormat* mesh_format_of(const std::filesystem::path& path) {
  for (const MeshFormat& format : mesh_formats) {
    if (has_extension(path, format.extension)) return &format;
  }
  return nullptr;
}

/// Takes their values from the faces that name one which is missing or not finite. True if there were any.
template <class Value>
bool drop_broken(CornerList<Value>& list, const std::vector<IndexTriple>& faces) {
  const auto is_sound = [](const Value& value) { return std::isfinite(dot(value, value)); };
  if (list.follows_positions && !std::all_of(list.values.begin(), list.values.end(), is_sound)) {
    list.indices = faces;
    list.follows_positions = false;
  }
  bool found = false;
  for (IndexTriple& corners : list.indices) {
    if (corners == no_indices || std::all_of(corners.begin(), corners.end(), [&](std::uint32_t index) {
          return index < list.values.size() && is_sound(list.values[index]);
        }))
      continue;
    corners = no_indices;
    found = true;
  }
  return found;
}

void drop_broken_details(MeshFile::Body& body, std::set<std::string>& warnings) {
  const std::vector<IndexTriple>& faces = body.positions.indices;
  if (drop_broken(body.normals, faces))
    warnings.insert("some normals are missing or not numbers; their faces are flat");
  for (CornerList<Vec2f>& uvs : body.uvs) {
    if (drop_broken(uvs, faces)) warnings.insert("some uv are missing or not numbers; their faces have none");
  }
  drop_broken(body.tangents, faces);
  for (Vec3f& normal : body.normals.values) normal = unit_or(normal, Vec3(0));
  for (glm::vec4& color : body.colors.values) {
    for (int i = 0; i < 4; ++i) color[i] = std::isnan(color[i]) ? 1 : std::clamp(color[i], 0.0F, 1.0F);
  }
}

/// What is left of a polygon while its ears are cut off.
class FaceOutline {
 public:
  explicit FaceOutline(std::span<const Vec3> points) : points_(points), corners_(points.size()) {
    std::iota(corners_.begin(), corners_.end(), 0);
    for (std::uint32_t i = 2; i < points.size(); ++i) normal_ += area(0, i - 1, i);
  }

  std::size_t size() const { return corners_.size(); }

  IndexTriple triangle_at(std::size_t place) const {
    return {corners_[(place + size() - 1) % size()], corners_[place], corners_[(place + 1) % size()]};
  }

  bool is_ear(const IndexTriple& ear) const {
    if (turn(ear[0], ear[1], ear[2]) <= 0) return false;
    return std::none_of(corners_.begin(), corners_.end(), [&](std::uint32_t other) {
      for (int i = 0; i < 3; ++i) {
        if (turn(ear[i], ear[(i + 1) % 3], other) < 0 || points_[other] == points_[ear[i]]) return false;
      }
      return true;
    });
  }

  void cut(std::size_t place) { corners_.erase(corners_.begin() + static_cast<std::ptrdiff_t>(place)); }

 private:
  Vec3 area(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    return cross(points_[b] - points_[a], points_[c] - points_[a]);
  }
  double turn(std::uint32_t a, std::uint32_t b, std::uint32_t c) const { return dot(area(a, b, c), normal_); }

  std::span<const Vec3> points_;
  std::vector<std::uint32_t> corners_;
  Vec3 normal_{0};
};

}  // namespace

bool is_mesh_file(const std::filesystem::path& path) { return mesh_format_of(path) != nullptr; }

MeshFile read_mesh_file(const std::filesystem::path& path, const FindFile& find_file,
                        MeshFileOptions options) {
  try {
    const MeshFormat* const format = mesh_format_of(path);
    if (format == nullptr) throw InputError("its name must end in .obj, .stl, .ply, .gltf or .glb");
    MeshFile file = format->read({path, find_file, options});
    std::erase_if(file.bodies, [](const MeshFile::Body& body) { return body.positions.values.empty(); });
    if (file.bodies.empty()) throw InputError("it holds no faces");
    for (MeshFile::Body& body : file.bodies) drop_broken_details(body, file.warnings);
    return file;
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot read the mesh '{}': {}", path.string(), error.what()));
  }
}

void triangulate(std::span<const Vec3> outline, std::vector<IndexTriple>& triangles) {
  if (outline.size() > limits::face_corners)
    throw InputError(fmt::format("a face may have at most {} corners", limits::face_corners));
  triangles.assign(outline.size() == 3 ? 1 : 0, {0, 1, 2});
  if (outline.size() <= 3) return;
  FaceOutline rest(outline);
  // An outline that crosses itself may run out of ears; the rest of it is then cut as it comes.
  std::size_t failures = 0;
  for (std::size_t place = 1; rest.size() >= 3; place %= rest.size()) {
    const IndexTriple triangle = rest.triangle_at(place);
    if (failures >= rest.size() || rest.is_ear(triangle)) {
      triangles.push_back(triangle);
      if (failures < rest.size()) failures = 0;
      rest.cut(place);
    } else {
      ++failures;
      ++place;
    }
  }
}

}  // namespace sdl
