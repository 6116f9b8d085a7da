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
  const auto corner = [&](int which) {
    return mesh.bodies.at(0).positions.values[mesh.bodies.at(0).positions.indices[face][which]];
  };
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

std::string binary_stl(std::string title, std::uint16_t color) {
  const float numbers[] = {0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 3, 0};
  title.resize(80);
  return title + std::string{1, 0, 0, 0} +
         std::string(reinterpret_cast<const char*>(numbers), sizeof numbers) +
         std::string{static_cast<char>(color), static_cast<char>(color >> 8)};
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
      {"empty_fields.obj", "# C:\\models\\\n" + corners + "vn nan nan nan\nf 1// 2// 3//"},
      {"capitals.stl",
       "\nSOLID faceted\nENDSOLID faceted\nSOLID b\r\nFACET NORMAL -1.#IND00e+000 0 0\nOUTER LOOP\nVERTEX 0 "
       "0 0\n"
       "VERTEX 2 0 0\nVERTEX 0 3 0\nENDLOOP\nENDFACET\nENDSOLID faceted"},
      {"one_line.stl",
       "solid a facet normal 0 0 1 outer loop vertex 0 0 0 vertex 2 0 0 vertex 0 3 0 endloop endfacet "
       "endsolid a"},
      {"padded.stl", binary_stl("solid, but binary", 0) + "\r\n"},
      {"faces_first.ply",
       "ply\r\nformat ascii 1.0\r\nelement camera 1\r\nproperty list uchar float view\r\nelement face 1\r\n"
       "property list uchar int vertex_index\r\nelement vertex 3\r\ncomment among\r\nproperty double x\r\n"
       "property double y\r\nproperty double z\r\nend_header\r\n2 7 7\r\n3 0 1 2\r\n"
       "5000000.25 0 0\r\n5000002.25 0 0\r\n5000000.25 3 0"},
      {"big.ply",
       "ply\nformat binary_big_endian 1.0\nelement vertex 3\nproperty short x\nproperty char y\nproperty "
       "char z\n"
       "element face 1\nproperty list uchar uchar vertex_indices\nend_header\n" +
           std::string{0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 3, 0, 3, 0, 1, 2}},
      {"mark.gltf", "\xEF\xBB\xBF" + gltf},
  }));
  CAPTURE(name);
  const MeshFile mesh = read(name, text);
  REQUIRE(mesh.bodies.at(0).positions.indices.size() == 1);
  CHECK(area_of(mesh, 0) == Vec3(0, 0, 6));
  CHECK(mesh.bodies[0].normals.indices.empty());
  CHECK_FALSE(mesh.bodies[0].normals.follows_positions);
  CHECK(mesh.warnings.empty());
}

TEST_CASE_METHOD(Folder, "Faces find their materials by name") {
  replace_file(path / "my paints.mtl",
               "\xEF\xBB\xBFnewmtl old tin \r\nKd 0 0.5 1\r\nd 0.75\r\nmap_Kd -s 2 3 maps\\tin #1.png -o 0.5 "
               "# a map\r\n"
               "newmtl Material #25\nKd 0.25\nnewmtl Material #26 # the last\nKd xyz 0.9505 1 1.089\n");
  const std::string face = "f 1 2 3\n";
  const MeshFile obj =
      read("a.obj", corners + face + "usemtl old tin # dull\n" + face + "usemtl Material #25\n" + face +
                        "usemtl Material #26 # the last\n" + face + "mtllib my paints.mtl\n");
  CHECK(obj.material_warnings.empty());
  CHECK(obj.bodies[0].materials == std::vector<std::uint32_t>{MeshFile::no_material, 0, 1, 2});
  const ModelMaterial& tin = obj.materials.at(0);
  CHECK(
      (tin.color == Rgb(0, 0.5, 1) && tin.alpha == 0.75 && tin.shading == ModelMaterial::Shading::Unstated));
  const ModelMap& map = tin.maps[ModelMaterial::BaseColor];
  CHECK(map.moved({1, 1}) == Vec2(2.5, 3));
  CHECK(obj.images.at(map.image).paths == std::vector{path / "maps/tin #1.png", path / "tin #1.png"});
  CHECK(obj.materials.at(1).color == Rgb(0.25));
  CHECK(distance(obj.materials.at(2).color, Rgb(1)) < 0.01);
  CHECK_THAT(*read("b.obj", "mtllib lost.mtl\n" + corners + face).material_warnings.begin(),
             Contains("lost.mtl"));
}

TEST_CASE_METHOD(Folder, "MTL statements become a physical material") {
  const auto material = [&](const std::string& statements) {
    replace_file(path / "a.mtl", statements);
    return read("a.obj", "mtllib a.mtl\n" + corners + "f 1 2 3\n").materials.at(0);
  };
  const ModelMaterial physical = material("newmtl a\nPm 1\nPr 0.25\nPc 0.5\nKe 1 2 3\nNi 1.25");
  CHECK(physical.shading == ModelMaterial::Shading::Physical);
  CHECK(
      (physical.metallic == 1 && physical.roughness == 0.25 && physical.coat == 0.5 && physical.ior == 1.25));
  CHECK(physical.emission == Rgb(1, 2, 3));
  CHECK(material("newmtl a\nKs 0.5\nNs 30").roughness == 0.5);
  CHECK(material("# Blender MTL File\nnewmtl a\nKs 0.5\nNs 250").roughness == 0.5);
  CHECK(material("newmtl a\nKs 0.5").ior == Approx(1.5));
  CHECK(material("newmtl a\nKs 0\nNi 1.5").ior == 1);
  CHECK(material("newmtl a\nKd 0\nKs 1 0.75 0.25\nillum 3").physical_color == Rgb(1, 0.75, 0.25));
  CHECK(material("newmtl a\nd 0.25\nNi 1.5\nillum 7").transmission == 0.75);
  CHECK(material("newmtl a\nd 0.25\nNi 1.5\nTf 1 1 1\nillum 2").transmission == 0);
  CHECK_THROWS_WITH(material("newmtl a\nKd 0,8 0,8 0,8"), Contains("line 2 of 'a.mtl': expected a number"));
}

TEST_CASE_METHOD(Folder, "Vertices and faces give their colours") {
  const auto [name, text] = GENERATE(table<std::string, std::string>({
      {"a.ply", ply("3", "3 0 1 2\n")},
      {"a.obj", "v 0 0 0 1 0 0\nv 2 0 0 1 0 0\nv 0 3 0 0 0 1\nf 1 2 3"},
      {"bytes.obj", "v 0 0 0 255 0 0\nv 2 0 0 255 0 0\nv 0 3 0 0 0 255\nf 1 2 3"},
      {"faces.ply",
       "ply\nformat ascii 1.0\nelement vertex 3\nproperty int x\nproperty int y\nproperty int z\nelement "
       "face 1\n"
       "property list uchar int vertex_indices\nproperty int diffuse_red\nproperty int diffuse_green\n"
       "property int diffuse_blue\nproperty uchar alpha\nend_header\n0 0 0\n2 0 0\n0 3 0\n3 0 1 2 0 0 255 0"},
      {"viscam.stl", binary_stl("", 0x801F)},
      {"materialise.stl", binary_stl("COLOR=abcd", 0x7C00)},
  }));
  CAPTURE(name);
  const CornerList<glm::vec4> colors = read(name, text).bodies.at(0).colors;
  CHECK(distance(colors.values.at(colors.follows_positions ? 2 : colors.indices.at(0)[2]), {0, 0, 1, 1}) <
        1e-6);
}

TEST_CASE_METHOD(Folder, "A PLY file's strips keep their winding, and its corners their uv") {
  const std::string head =
      "ply\nformat ascii 1.0\nelement vertex 4\nproperty int x\nproperty int y\nproperty int z\nelement ";
  const std::string vertices = "end_header\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n";
  const MeshFile strips = read("a.ply", head + "tristrips 1\nproperty list int int vertex_indices\n" +
                                            vertices + "8 0 1 2 3 -1 0 1 3");
  REQUIRE(strips.bodies.at(0).face_count() == 3);
  for (int face = 0; face < 3; ++face) CHECK(area_of(strips, face) == Vec3(0, 0, 1));
  const CornerList<Vec2f> uvs =
      read("b.ply", head +
                        "face 2\nproperty list int int vertex_indices\nproperty list int float texcoord\n" +
                        vertices + "3 0 1 2 6 0 0 1 1 2 2\n3 1 3 2 6 3 3 4 4 5 5")
          .bodies.at(0)
          .uvs[0];
  CHECK(uvs.values.at(uvs.indices.at(0)[2]) == Vec2f(2));
  CHECK(uvs.values.at(uvs.indices.at(1)[2]) == Vec2f(5));
}

TEST_CASE_METHOD(Folder, "A face does without normals and uv that are missing or not numbers") {
  const MeshFile mesh = read(
      "a.obj", corners + "vn 0 0 2\nvn nan 0 0\nf 1/1/1 2/1/1 3/1/1\nf 1//1 2//2 3//1\nf 1//1 2//-3 3//1");
  CHECK(mesh.bodies.at(0).normals.indices == std::vector<IndexTriple>{{0, 0, 0}, no_indices, no_indices});
  CHECK(mesh.bodies[0].normals.values.at(0) == Vec3f(0, 0, 1));
  CHECK(mesh.bodies[0].uvs[0].indices.at(0) == no_indices);
  CHECK(mesh.warnings.size() == 2);
}

TEST_CASE_METHOD(Folder, "A concave face is cut into triangles that stay inside it") {
  const std::string outline[] = {"0 0", "3 0", "3 3", "2 3", "2 1", "1 1", "1 3", "0 3"};
  const int start = GENERATE(range(0, 8));
  std::string text;
  for (int i = 0; i < 8; ++i) text += fmt::format("v {} 0\n", outline[(start + i) % 8]);
  const MeshFile mesh = read("u.obj", text + "f 1 2 3 4 5 6 7 8\n");
  double area = 0;
  for (std::size_t face = 0; face < mesh.bodies.at(0).positions.indices.size(); ++face)
    area += length(area_of(mesh, face)) / 2;
  CHECK(area == 7);
}

TEST_CASE_METHOD(Folder, "A broken mesh file gets an error that names it and the cause") {
  const auto [name, text, cause] = GENERATE(table<std::string, std::string, std::string>({
      {"a.obj", corners + "f 1 2 4\n", "line 4: there is no vertex 4"},
      {"a.obj", corners + "f 0 1 2\n", "no vertex 0"},
      {"a.obj", corners + "f 1 2 99999999999\n", "line 4: expected a corner"},
      {"a.obj", corners + "f 1 2", "needs 3 corners"},
      {"a.obj", "v 0,5 0 0\n", "line 1: expected a number"},
      {"a.obj", "v nan 0 0\n", "line 1: expected a number"},
      {"a.obj", corners, "no faces"},
      {"a.ply", ply("2000000000", "3 0 1 2\n"), "too short"},
      {"a.ply", ply("3", ""), "too short"},
      {"a.ply", ply("3", "3 0 1 7\n"), "line 16: vertex 7 is out of range"},
      {"a.stl", std::string(80, ' ') + "\xFF\xFF\xFF\x7F", "not an STL file"},
      {"a.stl", binary_stl("solid", 1).substr(0, 120), "declares 1 triangles, but has room for 0"},
      {"a.stl", "solid a\nfacet\nvertex 0,5 0 0\n", "line 3: expected a number"},
      {"a.gltf", "{\n  \"asset\": oops}", "line 2, column 12"},
      {"a.glb", std::string("glTF\1\0\0\0", 8) + std::string(20, ' '), "glTF 1.0"},
      {"a.gltf", gltf.substr(0, 200), "cut short"},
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
