#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "core/color.h"
#include "core/corner_list.h"

namespace sdl {

/// The triangles of an OBJ, STL, PLY or glTF file, anticlockwise from outside. Every index is in range.
struct MeshFile {
  /// A diffuse colour, or a map of it.
  struct Paint {
    Color color;
    bool is_srgb = false;
    int map = -1;  ///< An index into `maps`.
  };

  struct Map {
    std::filesystem::path path;  ///< Empty if the image is inside the mesh file.
    std::string bytes;
  };

  CornerList<Vec3> positions;
  CornerList<Vec3f> normals;
  CornerList<Vec2f> uvs;
  CornerList<Paint> paints;
  std::vector<Map> maps;
  std::vector<std::string> warnings;
};

/// Gives the path to open for a file that the mesh file names; nothing if it is missing, or may not be read.
using FindFile = std::function<std::optional<std::filesystem::path>(const std::filesystem::path&)>;

/// Tells the format from the extension. Throws `InputError`.
MeshFile read_mesh_file(const std::filesystem::path& path, const FindFile& find_file);

/// Cuts a polygon, which need not be convex, into triangles that are wound as it is. They index `outline`.
/// Throws `InputError` if it has too many corners.
void triangulate(std::span<const Vec3> outline, std::vector<IndexTriple>& triangles);

}  // namespace sdl
