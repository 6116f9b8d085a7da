#include <assimp/DefaultIOSystem.h>
#include <assimp/GltfMaterial.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <assimp/Importer.hpp>
#include <fstream>
#include <optional>
#include <sstream>
#include <unordered_map>

#include "core/error.h"
#include "io/meshes/formats.h"

namespace sdl {
namespace {

class AskingFirst : public Assimp::DefaultIOSystem {
 public:
  explicit AskingFirst(const MayRead& may_read) : may_read_(may_read) {}

  Assimp::IOStream* Open(const char* path, const char* mode) override {
    return may_read_(path) ? DefaultIOSystem::Open(path, mode) : nullptr;
  }

 private:
  const MayRead& may_read_;
};

class Converter {
 public:
  Converter(const aiScene& scene, const std::filesystem::path& path, bool is_gltf)
      : scene_(scene), path_(path), is_gltf_(is_gltf) {}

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
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
      if (face.mNumIndices != 3) continue;
      const auto from = [&](std::uint32_t first) {
        return IndexTriple{first + face.mIndices[0], first + face.mIndices[1], first + face.mIndices[2]};
      };
      const std::size_t number = mesh_.positions.indices.size();
      mesh_.positions.assign(number, from(first_position));
      if (part.HasNormals()) mesh_.normals.assign(number, from(first_normal));
      if (part.HasTextureCoords(0)) mesh_.uvs.assign(number, from(first_uv));
      if (has_colours) {
        mesh_.paints.assign(number,
                            {paints[face.mIndices[0]], paints[face.mIndices[1]], paints[face.mIndices[2]]});
      } else if (material) {
        mesh_.paints.assign(number, {*material, *material, *material});
      }
    }
  }

  static Vec3 to_vector(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

  std::uint32_t add_paint(const MeshFile::Paint& paint) {
    mesh_.paints.values.push_back(paint);
    return mesh_.paints.values.size() - 1;
  }

  /// Each colour becomes a texture, so those that look the same share one.
  std::uint32_t paint_of(const aiColor4D& colour) {
    const Gamma to_srgb = is_gltf_ ? Gamma::srgb() : Gamma::linear();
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
    const bool is_invented = !is_gltf_ || (colour == aiColor4D(1) && material.GetName().length == 0);
    if (is_invented) return std::nullopt;
    aiString alpha_mode;
    material.Get(AI_MATKEY_GLTF_ALPHAMODE, alpha_mode);
    const float transmit = alpha_mode == aiString("BLEND") ? 1 - colour.a : 0;
    return add_paint({{Rgb(colour.r, colour.g, colour.b), 0, transmit}});
  }

  MeshFile::Map map_named(const char* name) const {
    const aiTexture* const embedded = scene_.GetEmbeddedTexture(name);
    // A height of zero marks an image file's bytes, whose count is the width.
    if (embedded == nullptr || embedded->mHeight != 0) return {named_beside(path_, name)};
    return {.bytes = std::string(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth)};
  }

  const aiScene& scene_;
  const std::filesystem::path& path_;
  bool is_gltf_;
  MeshFile mesh_;
  std::unordered_map<std::uint32_t, std::uint32_t> vertex_paints_;
  std::unordered_map<std::string, int> map_numbers_;
};

/// Assimp believes a PLY header: it allocates what that declares, and makes up what the file then lacks.
void check_ply_counts(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string line;
  double entries = 0;
  bool is_text = false;
  while (std::getline(file, line) && !line.starts_with("end_header")) {
    std::istringstream words(line);
    std::string keyword;
    std::string name;
    double count = 0;
    words >> keyword >> name >> count;
    if (keyword == "format") is_text = name == "ascii";
    if (keyword == "element") entries += std::abs(count);
  }
  if (!file) throw InputError("its header has no 'end_header'");
  double room = 0;
  while (std::getline(file, line)) room += is_text ? 1 : static_cast<double>(line.size() + 1) / 3;
  if (entries > room)
    throw InputError(fmt::format("it is too short for the {} entries that it declares", entries));
}

MeshFile read(const std::filesystem::path& path, std::string_view extension, const MayRead& may_read) {
  if (extension == ".ply") check_ply_counts(path);
  Assimp::Importer importer;
  importer.SetIOHandler(new AskingFirst(may_read));  // The importer owns it.
  unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate;
  // STL's normals only repeat the facets' own, where they are right at all.
  if (extension == ".stl") steps |= aiProcess_DropNormals;
  const bool is_gltf = extension.starts_with(".gl");
  if (is_gltf) steps |= aiProcess_PreTransformVertices;
  const aiScene* const scene = importer.ReadFile(path.string(), steps);
  if (scene == nullptr) throw InputError(importer.GetErrorString());
  return Converter(*scene, path, is_gltf).convert();
}

}  // namespace

extern "C" const AssimpModule sdlrender_assimp{read};

}  // namespace sdl
