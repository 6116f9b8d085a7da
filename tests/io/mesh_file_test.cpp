#include "io/mesh_file.h"

#include <fmt/format.h>
#include <unistd.h>

#include <catch2/catch.hpp>

#include "io/files.h"

namespace sdl {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;

struct Folder {
  const fs::path path = fs::temp_directory_path() / fmt::format("sdlrender_meshes_{}", getpid());

  Folder() { fs::create_directories(path); }
  ~Folder() { fs::remove_all(path); }

  MeshFile read(const std::string& name, std::string_view bytes) const {
    replace_file(path / name, bytes);
    return read_mesh_file(path / name, [](const fs::path& named) {
      return fs::exists(named) ? std::optional(named) : std::nullopt;
    });
  }
};

/// Twice the area, along the normal.
Vec3 area_of(const MeshFile& mesh, std::size_t face) {
  const auto corner = [&](int which) { return mesh.positions.values[mesh.positions.indices[face][which]]; };
  return cross(corner(1) - corner(0), corner(2) - corner(0));
}

const std::string corners = "v 0 0 0\nv 2 0 0\nv 0 3 0\n";

std::string ply(std::string_view vertex_count, std::string_view body) {
  return fmt::format(
      "ply\nformat ascii 1.0\nelement vertex {}\nproperty float x\nproperty float y\nproperty float z\n"
      "property uchar red\nproperty uchar green\nproperty uchar blue\n"
      "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
      "0 0 0 255 0 0\n2 0 0 255 0 0\n0 3 0 0 0 255\n{}",
      vertex_count, body);
}

/// Its body starts with the byte of a newline.
std::string binary_ply() {
  return std::string(
             "ply\nformat binary_little_endian 1.0\nelement vertex 3\n"
             "property uchar x\nproperty uchar y\nproperty uchar z\n"
             "element face 1\nproperty list uchar uchar vertex_indices\nend_header\n") +
         std::string{10, 0, 0, 12, 0, 0, 10, 3, 0, 3, 0, 1, 2};
}

/// The triangle (0,0,0), (1,0,0), (0,1,0), which its node scales.
const std::string gltf = R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
  "nodes": [{"mesh": 0, "scale": [2, 3, 1]}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
  "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 1]}}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"byteLength": 36,
    "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";

TEST_CASE_METHOD(Folder, "Every format, however it is saved, gives the same triangle") {
  const auto [name, text] = GENERATE(table<std::string, std::string>({
      {"a.obj", corners + "f 1 2 3"},
      {"A.OBJ",
       "\xEF\xBB\xBFv 0 0 0\r\nv\t+2.0  0 0 \r\nv 0 3e0 0 1 # caf\xE9\r\n\r\nf -3 \\\r\n-2 -1 # one\r\n"},
      {"old_mac.obj", "v 0 0 0\rv 2 0 0\rv 0 3 0\rf 1 2 3\r"},
      {"a.stl",
       "solid a\nfacet normal 1 0 0\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 3 "
       "0\nendloop\nendfacet\nendsolid\n"},
      {"a.ply", ply("3", "3 0 1 2\n")},
      {"a.gltf", gltf},
      {"binary.ply", binary_ply()},
  }));
  CAPTURE(name);
  const MeshFile mesh = read(name, text);
  REQUIRE(mesh.positions.indices.size() == 1);
  CHECK(area_of(mesh, 0) == Vec3(0, 0, 6));
  CHECK(mesh.normals.values.empty());
  CHECK(mesh.paints.values.empty() == (name != "a.ply" && name != "a.gltf"));
}

TEST_CASE_METHOD(Folder, "Colours come from MTL files, vertices and glTF materials") {
  const auto paint = [](const MeshFile& mesh, int face, int corner) {
    return mesh.paints.values.at(mesh.paints.indices.at(face)[corner]);
  };
  replace_file(path / "my paints.mtl",
               "\xEF\xBB\xBFnewmtl old tin \r\nKd 0 0.5 1\r\nd 0.75\r\nmap_Kd maps\\tin.png\r\n");
  const MeshFile obj =
      read("a.obj", "mtllib my paints.mtl\n" + corners + "f 1 2 3\nusemtl old tin\nf 1 2 3\n");
  CHECK(obj.warnings.empty());
  CHECK(obj.paints.indices[0] == no_indices);
  CHECK(paint(obj, 1, 0).color == Color{{0, 0.5, 1}, 0, 0.25});
  CHECK(obj.maps.at(paint(obj, 1, 0).map).path == path / "maps/tin.png");
  CHECK_THAT(read("b.obj", "mtllib lost.mtl\n" + corners + "f 1 2 3\n").warnings.at(0), Contains("lost.mtl"));
  CHECK(paint(read("a.ply", ply("3", "3 0 1 2\n")), 0, 2).color.rgb == Rgb(0, 0, 1));
  CHECK(paint(read("a.gltf", gltf), 0, 0).color.rgb == Rgb(1, 0.5, 0));
}

TEST_CASE_METHOD(Folder, "A concave face is cut into triangles that stay inside it") {
  const std::string outline[] = {"0 0", "3 0", "3 3", "2 3", "2 1", "1 1", "1 3", "0 3"};
  const int start = GENERATE(range(0, 8));
  std::string text;
  for (int i = 0; i < 8; ++i) text += fmt::format("v {} 0\n", outline[(start + i) % 8]);
  const MeshFile mesh = read("u.obj", text + "f 1 2 3 4 5 6 7 8\n");
  double area = 0;
  for (std::size_t face = 0; face < mesh.positions.indices.size(); ++face)
    area += length(area_of(mesh, face)) / 2;
  CHECK(area == 7);
}

TEST_CASE_METHOD(Folder, "A broken mesh file gets an error that names it and the cause") {
  const auto [name, text, cause] = GENERATE(table<std::string, std::string, std::string>({
      {"a.obj", corners + "f 1 2 4\n", "line 4: there is no vertex 4"},
      {"a.obj", corners + "f 0 1 2\n", "no vertex 0"},
      {"a.obj", corners + "f 1//1 2//1 3//1\n", "no normal 1"},
      {"a.obj", corners + "f 1 2 99999999999\n", "line 4: expected a corner"},
      {"a.obj", corners + "f 1 2", "needs 3 corners"},
      {"a.obj", "v 0,5 0 0\n", "line 1: expected a number"},
      {"a.obj", "v nan 0 0\n", "line 1: expected a number"},
      {"a.obj", corners, "no faces"},
      {"a.ply", ply("2000000000", "3 0 1 2\n"), "too short"},
      {"a.ply", ply("3", ""), "too short"},
      {"a.ply", ply("3", "3 0 1 7\n"), "out of range"},
      {"a.stl", std::string(80, ' ') + "\xFF\xFF\xFF\x7F", ""},
      {"a.gltf", gltf.substr(0, 200), ""},
      {"a.ply", ply("3", "0\n"), "no faces"},
      {"a.stl", "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n", "cut short"},
      {"a.fbx", "", "must end in"},
  }));
  CHECK_THROWS_WITH(read(name, text), Contains(name) && Contains(cause));
}

TEST_CASE("A PLY file's header and lists are checked before they are believed") {
  const Folder folder;
  const std::string head = "ply\nformat ascii 1.0\nelement face 1\nproperty list uchar int vertex_indices\n";
  CHECK_THROWS_WITH(folder.read("a.ply", head + "end_header3 0 1 2\n"),
                    Catch::Contains("line 5 of its header"));
  CHECK_THROWS_WITH(folder.read("a.ply", head + "end_header\n2147483647 0 1 2\n"),
                    Catch::Contains("too short"));
}

}  // namespace
}  // namespace sdl
