#pragma once

#include "io/files.h"
#include "io/mesh_file.h"

// The readers behind `read_mesh_file`. Their messages leave out the file's name.
namespace sdl {

MeshFile read_obj(const std::filesystem::path& path, const FindFile& find_file);

/// STL, PLY and glTF.
struct AssimpModule {
  static constexpr const char* module_name = "assimp";

  struct Request {
    const std::filesystem::path& path;
    std::string_view extension;  ///< In lower case.
    const FindFile& find_file;
    // A module cannot link to the program's functions.
    decltype(&sdl::read_file) read_file;
    decltype(&sdl::triangulate) triangulate;

    bool is_gltf() const { return extension.starts_with(".gl"); }
  };

  MeshFile (*read)(const Request& request);
};

/// The file that a mesh file means by `name`, which may have been written on Windows.
inline std::filesystem::path named_beside(const std::filesystem::path& mesh_file, std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
  return mesh_file.parent_path() / name;
}

}  // namespace sdl
