#pragma once

#include <filesystem>
#include <functional>
#include <glm/vec4.hpp>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "core/corner_list.h"
#include "core/math/transform.h"
#include "core/model_material.h"

namespace sdl {

/// What an OBJ, STL, PLY or glTF file holds. Every index is in range.
struct MeshFile {
  static constexpr std::uint32_t no_material = ~0U;

  /// Triangles, anticlockwise from outside. Without any, the positions and their colours are bare points.
  struct Body {
    CornerList<Vec3> positions;
    CornerList<Vec3f> normals;
    CornerList<glm::vec4> tangents;  ///< The last term is the sign of the bitangent.
    std::array<CornerList<Vec2f>, model_uv_sets> uvs;
    CornerList<glm::vec4> colors;          ///< Linear, with alpha.
    std::vector<std::uint32_t> materials;  ///< Of each face. Those past the end have none.
    std::vector<Transform> placements{Transform{}};

    std::size_t face_count() const { return positions.indices.size(); }

    /// Calls `visit` with each list of these bodies in turn.
    template <class Visit, class... Bodies>
    static void for_each_list(Visit visit, Bodies&... bodies) {
      visit(bodies.normals...);
      visit(bodies.tangents...);
      visit(bodies.colors...);
      for (int set = 0; set < model_uv_sets; ++set) visit(bodies.uvs[set]...);
      visit(bodies.positions...);
    }
  };

  struct Image {
    std::vector<std::filesystem::path> paths;  ///< To try in turn. None if it is inside the mesh file.
    std::string bytes;
    bool is_srgb = false;  ///< Whatever the image says of itself.
  };

  /// It looks along its own -z, with y up.
  struct Camera {
    Transform placement;
    bool is_orthographic = false;
    double half_height = 0;  ///< Of the view; at a distance of 1 for a perspective.
    double aspect = 0;       ///< 0 if the file leaves it to the picture.
  };

  struct Light {
    enum class Kind : std::uint8_t { Point, Spot, Distant };

    Kind kind = Kind::Point;
    Rgb intensity{1};
    Vec3 position{0};
    Vec3 direction{0};  ///< Unit.
    double inner_angle = 0;
    double outer_angle = 0;
  };

  /// The parts of a file that are not geometry.
  struct Setting {
    std::optional<Camera> camera;
    std::vector<Light> lights;
    bool is_z_up = false;
  };

  std::vector<Body> bodies;
  std::vector<ModelMaterial> materials;
  std::vector<Image> images;  ///< Also those of the maps that are left out.
  Setting setting;
  std::set<std::string> warnings;
  std::set<std::string> material_warnings;
};

/// Gives the path to open for a file that the mesh file names; nothing if it is missing, or may not be read.
using FindFile = std::function<std::optional<std::filesystem::path>(const std::filesystem::path&)>;

struct MeshFileOptions {
  bool copies_instances = false;  ///< So that there is one body, in one place.
  bool expects_points = false;    ///< Otherwise an OBJ file of vertices alone counts as cut short.

  auto operator<=>(const MeshFileOptions&) const = default;  // NOLINT(modernize-use-nullptr)
};

bool is_mesh_file(const std::filesystem::path& path);

/// Tells the format from the extension. Gives bodies that all have faces, or one of points. Throws
/// `InputError`.
MeshFile read_mesh_file(const std::filesystem::path& path, const FindFile& find_file,
                        MeshFileOptions options = {});

/// Cuts a polygon, which need not be convex, into triangles that are wound as it is. They index `outline`.
/// Throws `InputError` if it has too many corners.
void triangulate(std::span<const Vec3> outline, std::vector<IndexTriple>& triangles);

}  // namespace sdl
