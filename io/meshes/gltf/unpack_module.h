#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sdl::gltf {

/// The decoders of compressed geometry. Each gives nothing if the bytes are damaged.
struct UnpackModule {
  static constexpr const char* module_name = "unpack";

  /// A buffer view under `EXT_meshopt_compression`.
  struct PackedView {
    std::string_view bytes;
    std::size_t count;
    std::size_t stride;
    std::string_view mode;
    std::string_view filter;
  };

  struct DracoMesh {
    struct Attribute {
      int width;
      std::vector<float> values;  ///< Whole numbers are not scaled.
    };

    std::vector<std::uint32_t> indices;
    std::map<std::size_t, Attribute> attributes;  ///< By their ids.
  };

  std::optional<std::string> (*unpack_view)(const PackedView& view);
  std::optional<DracoMesh> (*unpack_draco)(std::string_view bytes);
};

}  // namespace sdl::gltf
