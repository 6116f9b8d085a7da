#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include "io/meshes/gltf/unpack_module.h"

namespace sdl::gltf {
namespace {

/// The library takes these rules of the extension for granted.
bool is_allowed(const UnpackModule::PackedView& view) {
  // No mode packs a value into less than this share of its size.
  constexpr std::size_t best_ratio = 1024;
  const std::size_t stride = view.stride;
  if (stride == 0 || stride > 256 || view.count * stride > view.bytes.size() * best_ratio) return false;
  if (view.mode != "ATTRIBUTES") {
    return (stride == 2 || stride == 4) && view.filter == "NONE" &&
           (view.mode == "INDICES" || (view.mode == "TRIANGLES" && view.count % 3 == 0));
  }
  if (view.filter == "OCTAHEDRAL") return stride == 4 || stride == 8;
  if (view.filter == "QUATERNION") return stride == 8;
  return stride % 4 == 0 && (view.filter == "NONE" || view.filter == "EXPONENTIAL");
}

std::optional<std::string> unpack_view(const UnpackModule::PackedView& view) {
  if (!is_allowed(view)) return std::nullopt;
  int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) =
      meshopt_decodeVertexBuffer;
  if (view.mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (view.mode == "INDICES") decode = meshopt_decodeIndexSequence;
  std::string plain(view.count * view.stride, '\0');
  if (decode(plain.data(), view.count, view.stride, reinterpret_cast<const unsigned char*>(view.bytes.data()),
             view.bytes.size()) != 0)
    return std::nullopt;
  if (view.filter == "OCTAHEDRAL") meshopt_decodeFilterOct(plain.data(), view.count, view.stride);
  if (view.filter == "QUATERNION") meshopt_decodeFilterQuat(plain.data(), view.count, view.stride);
  if (view.filter == "EXPONENTIAL") meshopt_decodeFilterExp(plain.data(), view.count, view.stride);
  return plain;
}

std::optional<UnpackModule::DracoMesh> unpack_draco(std::string_view bytes) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) return std::nullopt;
  const draco::Mesh& mesh = *decoded.value();
  UnpackModule::DracoMesh plain;
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) plain.indices.push_back(corner.value());
  }
  for (int number = 0; number < mesh.num_attributes(); ++number) {
    draco::PointAttribute& source = *decoded.value()->attribute(number);
    source.set_normalized(false);
    const std::size_t width = source.num_components();
    std::vector<float> values(mesh.num_points() * width);
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
      const draco::AttributeValueIndex index = source.mapped_index(point);
      if (index.value() >= source.size() ||
          !source.ConvertValue(index, values.data() + point.value() * width))
        return std::nullopt;
    }
    plain.attributes[source.unique_id()] = {static_cast<int>(width), std::move(values)};
  }
  return plain;
}

}  // namespace

extern "C" const UnpackModule sdlrender_unpack{unpack_view, unpack_draco};

}  // namespace sdl::gltf
