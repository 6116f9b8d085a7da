#pragma once

#include <map>
#include <mutex>

#include "core/memory/arena.h"
#include "geometry/shapes/painting.h"
#include "geometry/shapes/point_cloud.h"
#include "io/image.h"
#include "io/mesh_file.h"

namespace sdl {

/// All of a mesh file that does not depend on the scene.
class LoadedModel {
 public:
  struct Options {
    bool is_one_mesh = false;
    double point_radius = 0;  ///< 0 to go by how far apart the points are.

    auto operator<=>(const Options&) const = default;  // NOLINT(modernize-use-nullptr)
  };

  /// Faces that can be one solid: each glass needs an inside of its own, and what glows is searched for
  /// light.
  struct Part {
    Mesh mesh;
    Painting painting;                  ///< Without its paints.
    std::set<std::uint32_t> materials;  ///< Those in use.
    bool has_clear_colors = false;
    std::vector<Transform> placements;
  };

  /// Throws `InputError`.
  LoadedModel(const std::filesystem::path& path, Options options, const FindFile& find_file);

  /// Whether the files that it was read from are unchanged.
  bool is_current(const FindFile& find_file) const;
  /// Decodes an image that is inside the file, once. Throws `InputError`.
  std::shared_ptr<const ImageFile> inner_image(int number);

  MeshFile file;  ///< Without its bodies.
  std::vector<Part> parts;
  std::optional<PointCloud> points;  ///< In place of the mesh of the only part.
  std::set<std::uint32_t> sheets;    ///< The materials of glass that encloses nothing.
  bool has_lost_vertices = false;

 private:
  /// Enough to tell that a file has changed, appeared or gone.
  struct Source {
    std::optional<std::filesystem::path> found;
    std::filesystem::file_time_type written;
    std::uintmax_t size;

    explicit Source(std::optional<std::filesystem::path> path);
    bool operator==(const Source&) const = default;
  };

  void add_points(MeshFile::Body body, double radius);
  void add_faces(MeshFile::Body body, bool may_split);
  void add_part(MeshFile::Body body);

  Arena arena_;
  std::map<std::filesystem::path, Source> sources_;
  std::mutex images_mutex_;
  std::map<int, std::shared_ptr<const ImageFile>> inner_images_;
};

}  // namespace sdl
