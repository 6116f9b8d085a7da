#pragma once

#include "io/meshes/gltf/buffers.h"

namespace sdl::gltf {

/// Adds a file's materials and their images to a `MeshFile`, as they are first used.
class Materials {
 public:
  Materials(const MeshRequest& request, Buffers& buffers, MeshFile& file)
      : request_(request), buffers_(buffers), file_(file) {}

  /// The number there of the file's material of that number.
  std::uint32_t use(const Value& number);
  /// Adds the image files that no material has used.
  void list_all_images(const Value& images);

 private:
  ModelMaterial read(const Value& source);
  void read_metal_and_roughness(const Value& source, ModelMaterial& material);
  void read_specular_and_gloss(const Value& source, ModelMaterial& material);
  void read_glass_and_coat(const Value& source, ModelMaterial& material);
  void read_specular(const Value& source, ModelMaterial& material);
  ModelMap map(const Value& use, ModelMap::Channel channel = ModelMap::Channel::Grey);
  int image(const Value& number);
  void leave_out(std::string_view what);

  const MeshRequest& request_;
  Buffers& buffers_;
  MeshFile& file_;
  std::map<std::size_t, std::uint32_t> materials_;
  std::map<std::size_t, int> images_;
};

}  // namespace sdl::gltf
