#include "io/mesh_file.h"

#include <fmt/format.h>

#include <numeric>

#include "core/error.h"
#include "core/limits.h"
#include "io/meshes/formats.h"
#include "io/module.h"

namespace sdl {
namespace {

MeshFile read_by_extension(const std::filesystem::path& path, const FindFile& find_file) {
  std::string extension = path.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  if (extension == ".obj") return read_obj(path, find_file);
  for (const char* known : {".stl", ".ply", ".gltf", ".glb"}) {
    if (extension == known)
      return module_table<AssimpModule>().read({path, extension, find_file, read_file, triangulate});
  }
  throw InputError("its name must end in .obj, .stl, .ply, .gltf or .glb");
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

MeshFile read_mesh_file(const std::filesystem::path& path, const FindFile& find_file) {
  try {
    MeshFile mesh = read_by_extension(path, find_file);
    if (mesh.positions.indices.empty()) throw InputError("it holds no faces");
    return mesh;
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
