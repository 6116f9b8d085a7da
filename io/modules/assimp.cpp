#include <assimp/BaseImporter.h>
#include <assimp/DefaultIOSystem.h>
#include <assimp/GltfMaterial.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <assimp/Importer.hpp>
#include <optional>
#include <set>
#include <unordered_map>

#include "core/error.h"
#include "io/meshes/formats.h"
#include "io/meshes/ply_outline.h"

namespace sdl {
namespace {

class AskingFirst : public Assimp::IOSystem {
 public:
  explicit AskingFirst(const FindFile& find_file) : find_file_(find_file) {}

  Assimp::IOStream* Open(const char* path, const char* mode) override {
    const std::optional<std::filesystem::path> found = find_file_(path);
    return found && mode[0] == 'r' ? files_.Open(found->c_str(), mode) : nullptr;
  }

  bool Exists(const char* path) const override { return find_file_(path).has_value(); }
  void Close(Assimp::IOStream* file) override { files_.Close(file); }
  char getOsSeparator() const override { return files_.getOsSeparator(); }

 private:
  Assimp::DefaultIOSystem files_;
  const FindFile& find_file_;
};

class Converter {
 public:
  Converter(const aiScene& scene, const AssimpModule::Request& request) : scene_(scene), request_(request) {}

  MeshFile convert() && {
    for (const aiMesh* part : std::span(scene_.mMeshes, scene_.mNumMeshes)) add(*part);
    return std::move(mesh_);
  }

 private:
  void add(const aiMesh& part) {
    const std::size_t first_position = mesh_.positions.values.size();
    const std::size_t first_normal = mesh_.normals.values.size();
    const std::size_t first_uv = mesh_.uvs.values.size();
    const std::optional<std::uint32_t> material = paint_of(*scene_.mMaterials[part.mMaterialIndex]);
    const bool is_mapped = material && mesh_.paints.values[*material].map >= 0;
    const bool has_colours = part.HasVertexColors(0) && !is_mapped;
    std::vector<std::uint32_t> paints;
    for (unsigned i = 0; i < part.mNumVertices; ++i) {
      mesh_.positions.values.push_back(to_vector(part.mVertices[i]));
      if (part.HasNormals()) mesh_.normals.values.emplace_back(unit_or(to_vector(part.mNormals[i]), Vec3(0)));
      if (part.HasTextureCoords(0)) mesh_.uvs.values.emplace_back(to_vector(part.mTextureCoords[0][i]));
      if (has_colours) paints.push_back(paint_of(part.mColors[0][i]));
    }
    for (const IndexTriple& face : triangles_of(part)) {
      const auto from = [&](std::uint32_t first) {
        return IndexTriple{first + face[0], first + face[1], first + face[2]};
      };
      const std::size_t number = mesh_.positions.indices.size();
      mesh_.positions.assign(number, from(first_position));
      if (part.HasNormals()) mesh_.normals.assign(number, from(first_normal));
      if (part.HasTextureCoords(0)) mesh_.uvs.assign(number, from(first_uv));
      if (has_colours) {
        mesh_.paints.assign(number, {paints[face[0]], paints[face[1]], paints[face[2]]});
      } else if (material) {
        mesh_.paints.assign(number, {*material, *material, *material});
      }
    }
  }

  /// Assimp's own triangulation aborts on some malformed faces.
  std::vector<IndexTriple> triangles_of(const aiMesh& part) const {
    std::vector<IndexTriple> triangles;
    std::vector<Vec3> outline;
    std::vector<IndexTriple> pieces;
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
      const std::span corners(face.mIndices, face.mNumIndices);
      outline.clear();
      for (const unsigned corner : corners) outline.push_back(to_vector(part.mVertices[corner]));
      request_.triangulate(outline, pieces);
      for (const IndexTriple& piece : pieces)
        triangles.push_back({corners[piece[0]], corners[piece[1]], corners[piece[2]]});
    }
    return triangles;
  }

  static Vec3 to_vector(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

  std::uint32_t add_paint(const MeshFile::Paint& paint) {
    mesh_.paints.values.push_back(paint);
    return mesh_.paints.values.size() - 1;
  }

  /// Each colour becomes a texture, so those that look the same share one.
  std::uint32_t paint_of(const aiColor4D& colour) {
    const Gamma to_srgb = request_.is_gltf() ? Gamma::srgb() : Gamma::linear();
    Rgb rounded;
    std::uint32_t key = 0;
    for (int i = 0; i < 3; ++i) {
      const float level = std::round(255 * std::fmin(std::fmax(to_srgb.from_linear(colour[i]), 0.0F), 1.0F));
      rounded[i] = level / 255;
      key = key << 8 | static_cast<std::uint32_t>(level);
    }
    const auto [entry, is_new] = vertex_paints_.try_emplace(key);
    if (is_new) entry->second = add_paint({{rounded}, true});
    return entry->second;
  }

  std::optional<std::uint32_t> paint_of(const aiMaterial& material) {
    aiString name;
    if (material.GetTexture(aiTextureType_DIFFUSE, 0, &name) == AI_SUCCESS) {
      const auto [entry, is_new] = map_numbers_.try_emplace(name.C_Str(), mesh_.maps.size());
      if (is_new) mesh_.maps.push_back(map_named(name.C_Str()));
      return add_paint({.color = {Rgb(1)}, .map = entry->second});
    }
    aiColor4D colour(1);
    material.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
    // Assimp invents a material for faces that have none: always for STL and PLY, and a white one for glTF.
    const bool is_invented =
        !request_.is_gltf() || (colour == aiColor4D(1) && material.GetName().length == 0);
    if (is_invented) return std::nullopt;
    aiString alpha_mode;
    material.Get(AI_MATKEY_GLTF_ALPHAMODE, alpha_mode);
    const float transmit = alpha_mode == aiString("BLEND") ? 1 - colour.a : 0;
    return add_paint({{Rgb(colour.r, colour.g, colour.b), 0, transmit}});
  }

  MeshFile::Map map_named(const char* name) const {
    const aiTexture* const embedded = scene_.GetEmbeddedTexture(name);
    // A height of zero marks an image file's bytes, whose count is the width.
    if (embedded == nullptr || embedded->mHeight != 0) return {named_beside(request_.path, name)};
    return {.bytes = std::string(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth)};
  }

  const aiScene& scene_;
  const AssimpModule::Request& request_;
  MeshFile mesh_;
  std::unordered_map<std::uint32_t, std::uint32_t> vertex_paints_;
  std::unordered_map<std::string, int> map_numbers_;
};

/// Assimp drops a binary body's first byte if that looks like a newline, unless the header ends in CR LF.
void prepare_ply(std::string& bytes) {
  const PlyOutline outline(bytes);
  outline.check_body(std::string_view(bytes).substr(outline.header_end + 1));
  if (outline.is_text && !bytes.ends_with('\n')) bytes += '\n';
  if (!outline.is_text && bytes[outline.header_end - 1] != '\r') bytes.insert(outline.header_end, 1, '\r');
}

/// Assimp takes a text file that stops early for a smaller model.
void check_stl(std::string_view bytes) {
  const bool is_text = bytes.find('\0') == std::string_view::npos;
  if (is_text && bytes.starts_with("solid") &&
      bytes.find("endsolid", bytes.rfind("facet") + 1) == std::string_view::npos) {
    throw InputError("it is cut short: 'endsolid' is missing");
  }
}

/// Assimp goes by a file's contents when its name does not fit, which would open all of its fifty readers to
/// it.
void keep_readers_of(std::string_view extension, Assimp::Importer& importer) {
  for (std::size_t i = importer.GetImporterCount(); i-- > 0;) {
    Assimp::BaseImporter* const reader = importer.GetImporter(i);
    std::set<std::string> extensions;
    reader->GetExtensionList(extensions);
    if (extensions.contains(std::string(extension.substr(1)))) continue;
    if (importer.UnregisterLoader(reader) == AI_SUCCESS) delete reader;
  }
}

const aiScene* load(Assimp::Importer& importer, const AssimpModule::Request& request) {
  constexpr unsigned validate = aiProcess_ValidateDataStructure;
  keep_readers_of(request.extension, importer);
  importer.SetIOHandler(new AskingFirst(request.find_file));  // The importer owns it.
  if (request.is_gltf()) {
    return importer.ReadFile(request.path.string(), validate | aiProcess_PreTransformVertices);
  }
  std::string bytes = request.read_file(request.path);
  if (bytes.empty()) throw InputError("it is empty");
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  if (request.extension == ".ply") {
    prepare_ply(bytes);
    return importer.ReadFileFromMemory(bytes.data(), bytes.size(), validate, "ply");
  }
  check_stl(bytes);
  // STL's normals only repeat the facets' own, where they are right at all.
  return importer.ReadFileFromMemory(bytes.data(), bytes.size(), validate | aiProcess_DropNormals, "stl");
}

MeshFile read(const AssimpModule::Request& request) {
  Assimp::Importer importer;
  const aiScene* const scene = load(importer, request);
  if (scene == nullptr) throw InputError(importer.GetErrorString());
  // Assimp does not validate such a scene's lists.
  if ((scene->mFlags & AI_SCENE_FLAGS_INCOMPLETE) != 0) throw InputError("it holds no faces");
  return Converter(*scene, request).convert();
}

}  // namespace

extern "C" const AssimpModule sdlrender_assimp{read};

}  // namespace sdl
